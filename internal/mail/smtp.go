package mail

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/mail"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	gomail "github.com/wneessen/go-mail"
	"github.com/wneessen/go-mail/smtp"
)

const (
	// ConnectTimeout bounds a connection's greeting, TLS and login.
	ConnectTimeout = 8 * time.Second
	// Timeout bounds a whole attempt.
	Timeout = 40 * time.Second
	// A connection waits this long for another mail, since servers limit how often one may log in.
	idleTime = 2 * time.Second

	serviceClosing = 421
)

// SMTP is a Sender, with a connection for each call in progress. It is safe for concurrent use.
type SMTP struct {
	host           string
	port           int
	user, password string
	from           *mail.Address
	tls            *tls.Config
	// Without implicitTLS it needs STARTTLS, unless the server is on loopback.
	implicitTLS, loopback bool

	mu sync.Mutex
	// idle has the timer that ends each waiting connection. Whoever stops it in time has the connection.
	idle map[*connection]*time.Timer
}

type connection struct {
	socket  net.Conn
	client  *gomail.Client
	session *smtp.Client
}

// Send implements Sender.
func (s *SMTP) Send(ctx context.Context, m Message) error {
	message, err := s.encode(m)
	if err != nil {
		return failure(Refused, err)
	}
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	if c := s.takeIdle(); c != nil {
		// A server may have closed it, or take only so many mails on one.
		err := s.sendOn(ctx, c, message)
		if failed, ok := errors.AsType[*Failure](err); !ok || failed.Cause != ServerDown {
			return err
		}
	}
	c, err := s.connect(ctx)
	if err != nil {
		return err
	}
	return s.sendOn(ctx, c, message)
}

// Check connects and logs in, and sends nothing.
func (s *SMTP) Check(ctx context.Context) error {
	c, err := s.connect(ctx)
	if err == nil {
		c.quit()
	}
	return err
}

// Close ends the idle connections.
func (s *SMTP) Close() {
	for c := s.takeIdle(); c != nil; c = s.takeIdle() {
		c.quit()
	}
}

func (s *SMTP) encode(m Message) (*gomail.Msg, error) {
	message := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	message.FromMailAddress(&mail.Address{Name: cmp.Or(s.from.Name, oneLine(m.Brand.Name)), Address: s.from.Address})
	message.ToMailAddress(&mail.Address{Address: string(m.To)})
	message.Subject(oneLine(m.Subject))
	message.SetMessageIDWithValue(m.ID + s.from.Address[strings.LastIndex(s.from.Address, "@"):])
	message.SetGenHeader("Auto-Submitted", "auto-generated") // asks for no out-of-office reply
	err := errors.Join(message.SetBodyTextTemplate(textLayout, m), message.AddAlternativeHTMLTemplate(htmlLayout, m))
	if logo := m.Brand.Logo; err == nil && len(logo) > 0 {
		err = message.EmbedReader("logo", bytes.NewReader(logo), gomail.WithFileContentType(gomail.ContentType(http.DetectContentType(logo))))
	}
	return message, err
}

// connect dials by itself, since go-mail heeds a context only while it dials.
func (s *SMTP) connect(ctx context.Context) (*connection, error) {
	ctx, cancel := context.WithTimeout(ctx, ConnectTimeout)
	defer cancel()
	socket, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(s.host, strconv.Itoa(s.port)))
	if err != nil {
		return nil, failure(ServerDown, fmt.Errorf("cannot reach the mail server: %w", err))
	}
	c := &connection{socket: socket}
	err = c.during(ctx, func() (err error) {
		if c.client, err = gomail.NewClient(s.host, s.options(socket)...); err == nil {
			c.session, err = c.client.DialToSMTPClientWithContext(ctx)
		}
		return err
	})
	if err != nil {
		_ = socket.Close()
		return nil, failure(ServerDown, fmt.Errorf("cannot start a session with the mail server: %w", err))
	}
	return c, nil
}

func (s *SMTP) options(socket net.Conn) []gomail.Option {
	policy, config := gomail.TLSMandatory, s.tls
	switch {
	case s.implicitTLS:
		policy, socket = gomail.NoTLS, tls.Client(socket, config)
	case s.loopback:
		// It needs no TLS, so any certificate will do for one that offers it.
		policy, config = gomail.TLSOpportunistic, &tls.Config{InsecureSkipVerify: true}
	}
	options := []gomail.Option{
		gomail.WithTLSPolicy(policy), gomail.WithTLSConfig(config), gomail.WithTimeout(Timeout), gomail.WithoutRset(),
		gomail.WithDialContextFunc(func(context.Context, string, string) (net.Conn, error) { return socket, nil }),
	}
	if s.user == "" {
		return options
	}
	// By the time of the login, the connection is encrypted or on loopback.
	return append(options, gomail.WithUsername(s.user), gomail.WithPassword(s.password),
		gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlainNoEnc, gomail.SMTPAuthLoginNoEnc))
}

// during cuts the connection if the context ends before the work does.
func (c *connection) during(ctx context.Context, work func() error) error {
	defer context.AfterFunc(ctx, func() { _ = c.socket.Close() })()
	err := work()
	if err != nil && ctx.Err() != nil {
		return errors.Join(errNoAnswer, err)
	}
	return err
}

func (c *connection) quit() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = c.during(ctx, c.session.Quit) // only a courtesy
	_ = c.socket.Close()
}

// sendOn keeps the connection only after a success.
func (s *SMTP) sendOn(ctx context.Context, c *connection, message *gomail.Msg) error {
	err := c.during(ctx, func() error { return c.client.SendWithSMTPClient(c.session, message) })
	if err != nil {
		c.quit()
		return failure(causeOf(err), err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle[c] = time.AfterFunc(idleTime, c.quit)
	return nil
}

func (s *SMTP) takeIdle() *connection {
	s.mu.Lock()
	defer s.mu.Unlock()
	for c, expiry := range s.idle {
		delete(s.idle, c)
		if expiry.Stop() {
			return c
		}
	}
	return nil
}

func causeOf(err error) Cause {
	refusal, ok := errors.AsType[*gomail.SendError](err)
	switch {
	case !ok || refusal.Reason == gomail.ErrConnCheck || refusal.Reason == gomail.ErrSMTPMailFrom || refusal.ErrorCode() == serviceClosing:
		return ServerDown
	case refusal.ErrorCode()/100 == 5:
		return Refused
	default:
		return Deferred
	}
}

var (
	errNoAnswer = errors.New("the mail server did not answer in time")
	// go-mail ends its errors with the recipient and the message's id, and servers quote the recipient too.
	affected  = regexp.MustCompile(`, affected (recipient|message).*`)
	addresses = regexp.MustCompile(`[^\s<>]+@[^\s<>]+`)
)

func failure(cause Cause, err error) *Failure {
	if errors.Is(err, errNoAnswer) {
		err = errNoAnswer
	}
	text := affected.ReplaceAllString(oneLine(strings.ToValidUTF8(err.Error(), "")), "")
	return &Failure{Cause: cause, Text: fmt.Sprintf("%.300s", addresses.ReplaceAllString(text, "…"))}
}
