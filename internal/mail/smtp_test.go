package mail

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
)

func open(t *testing.T, url string) *SMTP {
	s := testkit.Must(NewSMTP(url, "vote@example.org"))
	t.Cleanup(s.Close)
	return s
}

func hello(to Address) Message { return Message{ID: "hello", Letter: Letter{To: to, Subject: "Hello"}} }

func wantFailure(t *testing.T, err error, cause Cause, text string) {
	t.Helper()
	failed, ok := errors.AsType[*Failure](err)
	if !ok || failed.Cause != cause || !strings.Contains(failed.Text, text) || strings.Contains(failed.Text, "@") {
		t.Fatalf("got %#v, want the cause %s with %q and no address", err, cause, text)
	}
}

func TestBadSettingsAreNamedWithoutThePassword(t *testing.T) {
	for url, want := range map[string]error{
		"": errNoURL, "mail.example.org:587": errBadURL, "http://mail.example.org": errBadURL, "smtp://": errBadURL,
		"smtp://me:hu/sh@mail.example.org": errBadURL, "smtp://mail.example.org:99999": errBadURL, "smtp://mail.example.org?tls=off": errBadURL,
		"smtp://me@mail.example.org": errNoPassword, "smtp://mail.example.org:465": errWrongPort, "smtps://mail.example.org:587": errWrongPort,
	} {
		_, err := NewSMTP(url, "vote@example.org")
		testkit.Equal(t, url, err, want)
	}
	for _, from := range []string{"", "vote", "a@example.org, b@example.org"} {
		_, err := NewSMTP("smtp://mail.example.org", from)
		testkit.Refused(t, err, errBadFrom)
	}
	for url, want := range map[string]bool{"smtp://localhost": true, "smtp://[::1]:2525": true, "smtp://10.0.0.1": false, "smtp://localhost.example.org": false} {
		testkit.Equal(t, url+" needs no TLS", testkit.Must(NewSMTP(url, "vote@example.org")).loopback, want)
	}
}

func TestUsersTextStaysTextInHeadersAndBodies(t *testing.T) {
	t.Parallel()
	inbox := testkit.Mailpit(t)
	const text = `<b>"奖" & {{.}}</b>`
	testkit.Check(t, open(t, inbox.URL()).Send(t.Context(), Message{
		ID: "one", Brand: Brand{Name: "Daily\r\nBcc: eve@example.org", Color: "#aa0011", OnColor: "#ffffff", Logo: []byte("\x89PNG\r\n\x1a\n")},
		Letter: Letter{
			To: "Ann+x@example.edu", Language: Chinese, Subject: text + "\r\nBcc: eve@example.org =?utf-8?q?=0A?=", Paragraphs: []string{text + "\n.\nend"},
			Facts: []Fact{{"号牌", text}}, Links: []Link{{"Pay", "javascript:alert(1)"}},
		},
	}))
	got := inbox.Next("Ann+x@example.edu")
	testkit.Equal(t, "the recipients", len(got.To)+len(got.Bcc), 1)
	testkit.Equal(t, "the subject", got.Subject, text+" Bcc: eve@example.org = ?utf-8?q?=0A?=")
	testkit.Equal(t, "the sender", got.From.Name+"|"+got.From.Address, "Daily Bcc: eve@example.org|vote@example.org")
	testkit.Equal(t, "the id", got.MessageID, "one@example.org")
	testkit.Equal(t, "the logo", got.Inline[0].ContentID+" "+got.Inline[0].ContentType, "logo image/png")
	testkit.Contains(t, got.Text, "号牌："+text, "end")
	testkit.Contains(t, got.HTML, "&lt;b&gt;", "background:#aa0011", `lang='zh-CN'`, "cid:logo")
	testkit.Equal(t, "the HTML has their markup", strings.Contains(got.HTML, "<b>") || strings.Contains(got.HTML, "javascript:"), false)
}

func TestAFailureSaysWhetherToTryAgain(t *testing.T) {
	t.Parallel()
	inbox := testkit.Mailpit(t)
	s := open(t, inbox.URL())
	send := func() error { return s.Send(t.Context(), hello("ann@example.edu")) }
	inbox.Refuse("Recipient", 550)
	wantFailure(t, send(), Refused, "550")
	inbox.Refuse("Recipient", 451)
	wantFailure(t, send(), Deferred, "451")
	inbox.Refuse("Sender", 553)
	wantFailure(t, send(), ServerDown, "553")
	inbox.Accept()
	testkit.Check(t, send())

	inbox.Kill()
	testkit.Check(t, inbox.Start())
	testkit.Check(t, send()) // the idle connection has gone
	inbox.Kill()
	wantFailure(t, send(), ServerDown, "cannot reach the mail server")
}

func TestASilentServerIsLeftWhenTheContextEnds(t *testing.T) {
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		_, _ = io.WriteString(conn, "220 ready\r\n")
		_, _ = conn.Read(make([]byte, 1)) // the sender has connected, and waits for an answer
		cancel()
		_, _ = io.Copy(io.Discard, conn)
	}()
	wantFailure(t, open(t, "smtp://"+listener.Addr().String()).Send(ctx, hello("ann@example.edu")), ServerDown, "did not answer")
}

// The servers are on loopback, so the senders are told that they are not.
func TestOffLoopbackMailNeedsTLSWithATrustedCertificate(t *testing.T) {
	t.Parallel()
	certificate, passwords := testkit.Must(daemon.NewCertificate(t.TempDir())), filepath.Join(t.TempDir(), "passwords")
	testkit.Check(t, os.WriteFile(passwords, []byte("me:p@ss\n"), 0o600))
	send := func(url string, trusted bool) error {
		s := open(t, url)
		if s.loopback = false; trusted {
			s.tls.RootCAs = certificate.Config.RootCAs
		}
		return s.Send(t.Context(), hello("ann@example.edu"))
	}

	plain := testkit.Mailpit(t, "--smtp-auth-file", passwords, "--smtp-auth-allow-insecure")
	url := "smtp://me:p%40ss@" + daemon.Loopback(plain.SMTPPort)
	wantFailure(t, send(url, true), ServerDown, "STARTTLS")
	testkit.Check(t, open(t, url).Send(t.Context(), hello("ann@example.edu")))
	testkit.Equal(t, "mails in the clear", len(plain.All()), 1)

	for scheme, flag := range map[string]string{"smtp": "--smtp-require-starttls", "smtps": "--smtp-require-tls"} {
		inbox := testkit.Mailpit(t, flag, "--smtp-tls-cert", certificate.File, "--smtp-tls-key", certificate.KeyFile, "--smtp-auth-file", passwords)
		server := "@" + daemon.Loopback(inbox.SMTPPort)
		wantFailure(t, send(scheme+"://me:p%40ss"+server, false), ServerDown, "certificate")
		wantFailure(t, send(scheme+"://me:wrong"+server, true), ServerDown, "535")
		testkit.Check(t, send(scheme+"://me:p%40ss"+server, true))
		testkit.Equal(t, "mails by "+scheme, len(inbox.All()), 1)
	}
}
