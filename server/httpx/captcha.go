package httpx

import (
	"hubbub/internal/captcha"
	"hubbub/internal/ledger"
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
		return c.sendWidget()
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
