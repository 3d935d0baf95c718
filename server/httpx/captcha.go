package httpx

import (
	"context"
	"errors"

	"hubbub/internal/captcha"
	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
)

var (
	errNoProvider = fault.InvalidField("captcha",
		"can be hosted only if the server is started with --captcha-provider, --captcha-site-key and --captcha-secret")
	errProviderRemoved = captcha.ErrUnavailable.Saying("This event asks for a hosted captcha, but the server was started without --captcha-provider.")
)

// SendCaptcha answers with a captcha of a kind that is good in one partition only.
func (c *Call) SendCaptcha(p ledger.Partition, kind string) error {
	if err := c.LimitAsWrite(); err != nil { // drawing costs about as much as a write
		return err
	}
	switch kind {
	case captcha.KindPow:
		pow, err := c.api.Captchas.Pow(string(p))
		return c.OK(Object{"kind": kind, "challenge": pow, "expires_at": pow.Expires}, err)
	case captcha.KindImage:
		var image captcha.Image
		var err error
		if !c.api.Capacity.ImageCaptchas.Run(c.Ctx, func() { image, err = c.api.Captchas.Image(string(p)) }) {
			return ledger.ErrOverloaded
		}
		return c.OK(struct {
			Kind string `json:"kind"`
			captcha.Image
		}{kind, image}, err)
	case captcha.KindHosted:
		if c.api.hostedCaptcha == nil {
			return errProviderRemoved
		}
		return c.OK(struct {
			Kind string `json:"kind"`
			captcha.Widget
		}{kind, c.api.hostedCaptcha.Widget()}, nil)
	default:
		return c.OK(Object{"kind": "none"}, nil)
	}
}

// VerifyCaptcha checks the answer to a captcha. A wrong one gives the zero Proof, which the script refuses
// after it has looked for a repeat.
func (c *Call) VerifyCaptcha(p ledger.Partition, answer string) (ledger.Proof, error) {
	if answer == "" {
		return ledger.Proof{}, nil
	}
	solved, err := c.api.Captchas.Verify(c.Ctx, string(p), answer)
	if err == nil && solved.ID == "" {
		solved, err = c.verifyToken(p, answer)
	}
	return ledger.Proof(solved), err
}

// CaptchaSources gives what an event's pages must allow for its hosted captcha, or "" if it has none.
func (a *API) CaptchaSources(ctx context.Context, kind string, id int64) string {
	if a.hostedCaptcha == nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, headerTimeout)
	defer cancel()
	// After an error the page goes without, and is loaded again when it needs them.
	if asks, _ := a.asksHostedCaptcha(ctx, ledger.Numbered(kind, id)); !asks {
		return ""
	}
	return a.hostedCaptcha.Widget().Sources
}

func (a *API) asksHostedCaptcha(ctx context.Context, p ledger.Partition) (bool, error) {
	for _, kind := range a.Kinds() {
		if kind.Name == p.Kind() {
			return kind.AsksHostedCaptcha(ctx, a.Ledger.Store().DB, p.Number())
		}
	}
	return false, nil
}

// verifyToken asks the provider, if the event has one. While that fails, the write goes ahead without
// a proof, since it may be a repeat or need none; blameProvider then corrects the script's refusal.
func (c *Call) verifyToken(p ledger.Partition, token string) (captcha.Solved, error) {
	if asks, err := c.api.asksHostedCaptcha(c.Ctx, p); !asks {
		return captcha.Solved{}, err
	}
	if c.api.hostedCaptcha == nil {
		c.captchaFailure = errProviderRemoved
		return captcha.Solved{}, nil
	}
	solved, err := c.api.hostedCaptcha.Verify(c.Ctx, string(p), token, c.api.origins.proxies.Client(c.gin.Request))
	if errors.Is(err, captcha.ErrUnavailable) {
		c.captchaFailure, err = err, nil
	}
	return solved, err
}

func (c *Call) blameProvider(err error) error {
	if c.captchaFailure != nil && errors.Is(err, event.ErrCaptchaRequired) {
		return c.captchaFailure
	}
	return err
}
