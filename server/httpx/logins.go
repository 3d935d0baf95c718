package httpx

import (
	"hubbub/internal/fault"
	"hubbub/internal/participant"
)

// Logins are the site's ways to log in, beside a password.
type Logins struct {
	SSO bool `json:"sso"`
	// SSOName completes "Log in with", and SSOButton says whether such a login can begin on our pages.
	SSOName   string `json:"sso_name"`
	SSOButton bool   `json:"sso_button"`
	Email     bool   `json:"email"`
}

// Check refuses a choice by which nobody could be admitted.
func (l Logins) Check(field string, who participant.Who) error {
	switch {
	case who == participant.SSO && !l.SSO:
		return fault.InvalidField(field, "can be sso only if the server is started with --sso-secret or --oidc-issuer")
	case who == participant.Email && !l.Email:
		return fault.InvalidField(field, "can be email only if the server is started with --smtp-url and --mail-from")
	default:
		return nil
	}
}

// Logins are the site's.
func (c *Call) Logins() Logins { return c.api.Logins }

// Admitting is the settings of any kind of event.
type Admitting interface {
	// Admitted gives who may take part, and the kind's name for that setting.
	Admitted() (field string, who participant.Who)
	UsesHostedCaptcha() bool
}

// decodeChecked is DecodeJSON that keeps an event from turning to a login, or a hosted captcha, that the site lacks.
func (c *Call) decodeChecked(body []byte, into any) error {
	settings, isEvent := into.(Admitting)
	if !isEvent {
		return DecodeJSON(body, into)
	}
	_, admitted := settings.Admitted()
	wasHosted := settings.UsesHostedCaptcha()
	if err := DecodeJSON(body, into); err != nil {
		return err
	}
	if field, who := settings.Admitted(); who != admitted {
		if err := c.api.Logins.Check(field, who); err != nil {
			return err
		}
	}
	if settings.UsesHostedCaptcha() && !wasHosted && c.api.hostedCaptcha == nil {
		return errNoProvider
	}
	return nil
}
