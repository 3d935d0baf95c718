package event

import (
	"context"

	"hubbub/internal/store"
)

// The kinds of captcha that an event may ask for.
const (
	CaptchaNone   = "none"
	CaptchaPow    = "pow"
	CaptchaImage  = "image"
	CaptchaHosted = "hosted"
)

// UsesHostedCaptcha tells whether the settings need a provider.
func (s *Settings) UsesHostedCaptcha() bool { return s.Captcha == CaptchaHosted }

// AsksHostedCaptcha tells whether an event is published, and asks for the hosted captcha.
func (k Kind) AsksHostedCaptcha(ctx context.Context, q store.Querier, id int64) (bool, error) {
	captcha, err := store.Value[string](q.Row(ctx, `SELECT captcha FROM `+k.Table+` WHERE id = $1 AND state <> 'draft'`, id))
	return captcha == CaptchaHosted, store.OrMissing(err, nil)
}
