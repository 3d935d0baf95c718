package captcha

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
)

// A provider is a hosted captcha service. All three take the same form and answer with the same JSON.
type provider struct {
	scriptURL, verifyURL string
	// sources are what a page's content security policy must allow for the widget.
	sources string
}

var providers = map[string]provider{
	"turnstile": {
		scriptURL: "https://challenges.cloudflare.com/turnstile/v0/api.js",
		verifyURL: "https://challenges.cloudflare.com/turnstile/v0/siteverify",
		sources:   "https://challenges.cloudflare.com",
	},
	"hcaptcha": {
		scriptURL: "https://js.hcaptcha.com/1/api.js",
		verifyURL: "https://api.hcaptcha.com/siteverify",
		sources:   "https://hcaptcha.com https://*.hcaptcha.com",
	},
	"recaptcha": {
		scriptURL: "https://www.google.com/recaptcha/api.js",
		verifyURL: "https://www.google.com/recaptcha/api/siteverify",
		sources:   "https://www.google.com/recaptcha/ https://www.gstatic.com/recaptcha/ https://recaptcha.google.com/recaptcha/",
	},
}

// HostedConfig is the --captcha flags: a site's account with a provider. The zero value is none.
type HostedConfig struct {
	Provider  string `group:"Hosted captcha" name:"captcha-provider" placeholder:"NAME" help:"turnstile, hcaptcha or recaptcha. Events can then choose the hosted captcha."`
	SiteKey   string `group:"Hosted captcha" name:"captcha-site-key" placeholder:"KEY" help:"The site key from the provider."`
	Secret    string `group:"Hosted captcha" name:"captcha-secret" placeholder:"SECRET" help:"The secret key from the provider."`
	VerifyURL string `group:"Hosted captcha" name:"captcha-verify-url" placeholder:"URL" help:"Where tokens are verified, in place of the provider's own address."`
}

// Check names the first flag that is wrong, and repeats no value that may be a secret.
func (c HostedConfig) Check() error {
	_, known := providers[c.Provider]
	switch {
	case c == HostedConfig{}:
		return nil
	case !known:
		return errors.New("a hosted captcha needs --captcha-provider to be turnstile, hcaptcha or recaptcha")
	case !isKey(c.SiteKey):
		return fmt.Errorf("set --captcha-site-key to the site key from your %s account, without spaces or quotes", c.Provider)
	case !isKey(c.Secret):
		return fmt.Errorf("set --captcha-secret to the secret key from your %s account, without spaces or quotes", c.Provider)
	case c.Secret == c.SiteKey:
		return errors.New("--captcha-secret is the same as --captcha-site-key, which is public: give the secret key")
	case c.VerifyURL != "" && !keepsSecrets(c.VerifyURL):
		return fmt.Errorf("--captcha-verify-url must be an https:// address, or http:// on loopback; leave it out to use %s", providers[c.Provider].verifyURL)
	}
	return nil
}

func isKey(key string) bool {
	return key != "" && !strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\'' })
}

func keepsSecrets(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" {
		return false
	}
	host, _ := netip.ParseAddr(parsed.Hostname())
	return parsed.Scheme == "https" || parsed.Scheme == "http" && (host.IsLoopback() || parsed.Hostname() == "localhost")
}
