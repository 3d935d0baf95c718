package mail

import (
	"cmp"
	"crypto/tls"
	"errors"
	"net/mail"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// No message quotes the URL, which may hold a password.
var (
	errNoURL  = errors.New("--mail-from needs a mail server: add --smtp-url, such as smtp://user:password@mail.example.org:587")
	errBadURL = errors.New("--smtp-url must look like smtp://user:password@mail.example.org:587, or smtps://… for port 465, " +
		"with nothing after the port: in the user and password, write @ as %40, / as %2F, # as %23, ? as %3F and % as %25")
	errNoPassword = errors.New("--smtp-url has a user but no password: write smtp://user:password@host")
	errWrongPort  = errors.New("--smtp-url has a port that does not go with its scheme: use smtps:// for 465, and smtp:// for 25 and 587")
	errBadFrom    = errors.New(`--smtp-url needs --mail-from, an address that the mail server may send from, such as vote@example.org or "The Daily <vote@example.org>"`)
)

// NewSMTP checks the values of --smtp-url and --mail-from. It makes no connection.
func NewSMTP(serverURL, from string) (*SMTP, error) {
	if serverURL == "" {
		return nil, errNoURL
	}
	u, err := url.Parse(strings.TrimSpace(serverURL))
	if err != nil || u.Scheme != "smtp" && u.Scheme != "smtps" || u.Hostname() == "" ||
		strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return nil, errBadURL
	}
	s := &SMTP{host: u.Hostname(), implicitTLS: u.Scheme == "smtps", user: u.User.Username(), idle: map[*connection]*time.Timer{}}
	s.tls = &tls.Config{ServerName: s.host, MinVersion: tls.VersionTLS12}
	address, _ := netip.ParseAddr(s.host)
	s.loopback = address.IsLoopback() || strings.EqualFold(s.host, "localhost")
	if s.password, _ = u.User.Password(); s.user != "" && s.password == "" {
		return nil, errNoPassword
	}
	if s.port, err = strconv.Atoi(cmp.Or(u.Port(), s.usualPort())); err != nil || s.port < 1 || s.port > 65535 {
		return nil, errBadURL
	}
	if s.implicitTLS && (s.port == 25 || s.port == 587) || !s.implicitTLS && s.port == 465 {
		return nil, errWrongPort
	}
	if s.from, err = mail.ParseAddress(from); err != nil {
		return nil, errBadFrom
	}
	return s, nil
}

func (s *SMTP) usualPort() string {
	switch {
	case s.implicitTLS:
		return "465"
	case s.loopback:
		return "25"
	default:
		return "587"
	}
}
