package server

import (
	"cmp"
	"errors"
	"log/slog"
	"strings"
	"time"

	"hubbub/internal/sso"
	"hubbub/server/httpx"
)

// Config is a node's settings, apart from where its stores are.
type Config struct {
	httpx.Options

	// PushLimit is the number of followers above which an author's posts are pulled; 0 pulls all.
	PushLimit int
	// SSO is the organiser's own login.
	SSO sso.Settings
	// SMTPURL and MailFrom, if set, let the site send mail.
	SMTPURL, MailFrom string
	// Demo tells the pages that the crowd is simulated.
	Demo bool
	// Version names the build.
	Version string

	// The zero value of each of these selects the default of the ledger, the hub, link previews or rushes.
	Patience       time.Duration
	DrainFor       time.Duration
	PreviewTimeout time.Duration
	MinOutage      time.Duration
}

func (c Config) checked() (Config, error) {
	c.Logger, c.Version = cmp.Or(c.Logger, slog.Default()), cmp.Or(c.Version, "development")
	if err := cmp.Or(c.Captcha.Check(), c.SSO.Check()); err != nil {
		return c, err
	}
	if c.PushLimit < 0 {
		return c, errors.New("--push-limit must be 0 or more")
	}
	if c.MaxConnections < 0 {
		return c, errors.New("--max-connections must be 1 or more")
	}
	if strings.ContainsFunc(c.AdminToken, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return c, errors.New("--admin-token must be printable ASCII without spaces, to fit in a header")
	}
	return c, nil
}
