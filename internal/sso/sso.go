// Package sso verifies the organiser's own login: a link that their site signs, or their OIDC provider.
package sso

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
)

// A Person is someone whom the organiser vouches for.
type Person struct {
	Subject string
	// Name may be empty.
	Name string
}

// Settings are the --sso and --oidc flags. The zero Settings offer no such login.
type Settings struct {
	Secret   string `group:"Your own login" name:"sso-secret" placeholder:"SECRET" help:"The key, of 32 characters or more, with which your own site signs login links (HS256)."`
	LoginURL string `group:"Your own login" name:"sso-login-url" placeholder:"URL" help:"Your page that signs such a link. The login button leads there, with ?return_to=."`
	Name     string `group:"Your own login" name:"sso-name" placeholder:"NAME" help:"Completes \"Log in with\" (default: the host that the button leads to)."`

	Issuer       string `group:"Your own login" name:"oidc-issuer" placeholder:"URL" help:"An OpenID Connect provider. Register PUBLIC-URL/api/v1/oidc/callback with it."`
	ClientID     string `group:"Your own login" name:"oidc-client-id" placeholder:"ID" help:"This site's id at that provider."`
	ClientSecret string `group:"Your own login" name:"oidc-client-secret" placeholder:"SECRET" help:"This site's secret at that provider."`
	SubjectClaim string `group:"Your own login" name:"oidc-subject-claim" placeholder:"CLAIM" help:"The claim that your rosters and signed links know people by (default: sub)."`
}

// Check names the first flag that is wrong. It quotes no value, since a URL may hold a password.
func (s Settings) Check() error {
	hasOIDC := s.Issuer+s.ClientID+s.ClientSecret+s.SubjectClaim != ""
	switch issuer, login := parseWebURL(s.Issuer), parseWebURL(s.LoginURL); {
	case s.Secret != "" && len(strings.TrimSpace(s.Secret)) < minSecretBytes:
		return fmt.Errorf(`--sso-secret is too short: it needs %d characters or more, such as "openssl rand -hex 32" prints`, minSecretBytes)
	case s.LoginURL != "" && login == nil:
		return errors.New("--sso-login-url must look like https://www.example.org/vote-login")
	case s.LoginURL != "" && s.Secret == "":
		return errors.New("--sso-login-url needs --sso-secret, with which that page signs its links")
	case s.LoginURL != "" && hasOIDC:
		return errors.New("--sso-login-url and --oidc-issuer each say where the login button leads: give only one")
	case s.Issuer != "" && (issuer == nil || issuer.RawQuery+issuer.Fragment != "" || strings.Contains(issuer.Path, "/.well-known")):
		return errors.New("--oidc-issuer must look like https://login.example.org, without /.well-known/openid-configuration")
	case s.Issuer != "" && issuer.Scheme != "https" && !isLoopback(issuer.Hostname()):
		return errors.New("--oidc-issuer must begin with https://, unless the provider runs on this machine")
	case hasOIDC && (s.Issuer == "" || s.ClientID == "" || s.ClientSecret == ""):
		return errors.New("give --oidc-issuer, --oidc-client-id and --oidc-client-secret together: " +
			"your provider shows them when you register this site")
	}
	return nil
}

// IsOn reports whether there is any way to log in.
func (s Settings) IsOn() bool { return s.Secret != "" || s.Issuer != "" }

// HasButton reports whether a login can begin on our own pages.
func (s Settings) HasButton() bool { return s.Issuer != "" || s.LoginURL != "" }

// Label is the Name, or else the host that the button leads to. It may be empty.
func (s Settings) Label() string {
	if target := parseWebURL(cmp.Or(s.Issuer, s.LoginURL)); target != nil {
		return cmp.Or(s.Name, target.Hostname())
	}
	return s.Name
}

// parseWebURL returns nil unless the text is an http or https address without credentials.
func parseWebURL(text string) *url.URL {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil {
		return nil
	}
	return u
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}
