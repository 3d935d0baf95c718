package testkit

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/mail"
	"slices"
	"strings"
	"sync"
	"testing"

	"hubbub/internal/dev/testkit/daemon"
)

// An Inbox is a real Mailpit, and what it has received.
type Inbox struct {
	*daemon.Mailpit
	t    testing.TB
	seen sync.Map // parallel tests may share an inbox
}

// A Mail is a message as Mailpit has parsed it.
type Mail struct {
	ID, MessageID, Subject, Text, HTML string
	From                               mail.Address
	To, Bcc                            []mail.Address
	Inline                             []struct{ ContentID, ContentType string }
}

// Mailpit starts one for a test, with extra flags.
func Mailpit(t testing.TB, flags ...string) *Inbox {
	t.Helper()
	server, err := daemon.StartMailpit(flags...)
	Require(t, err)
	t.Cleanup(server.Close)
	return &Inbox{Mailpit: server, t: t}
}

func (in *Inbox) call(method, path, body string, answer any) {
	in.t.Helper()
	request := Must(http.NewRequestWithContext(in.t.Context(), method, "http://"+daemon.Loopback(in.HTTPPort)+"/api/v1"+path, strings.NewReader(body)))
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	Check(in.t, err)
	defer response.Body.Close()
	Equal(in.t, "Mailpit's status", response.StatusCode, http.StatusOK)
	Check(in.t, json.NewDecoder(response.Body).Decode(answer))
}

// All lists the mails without their bodies, oldest first.
func (in *Inbox) All() []Mail {
	in.t.Helper()
	var list struct{ Messages []Mail }
	in.call(http.MethodGet, "/messages?limit=10000", "", &list)
	slices.Reverse(list.Messages)
	return list.Messages
}

// Next waits for the oldest mail to an address that it has not yet returned.
func (in *Inbox) Next(to string) (next Mail) {
	in.t.Helper()
	Eventually(in.t, "a mail comes for "+to, func() bool {
		for _, next = range in.All() {
			if _, seen := in.seen.Load(next.ID); !seen && next.To[0].Address == to {
				return true
			}
		}
		return false
	})
	in.seen.Store(next.ID, true)
	in.call(http.MethodGet, "/message/"+next.ID, "", &next)
	return next
}

// Refuse has the server answer every "Sender" or every "Recipient" with an SMTP code, until Accept.
func (in *Inbox) Refuse(what string, code int) {
	in.call(http.MethodPut, "/chaos", fmt.Sprintf(`{%q: {"ErrorCode": %d, "Probability": 100}}`, what, code), new(any))
}

// Accept undoes Refuse.
func (in *Inbox) Accept() { in.call(http.MethodPut, "/chaos", "{}", new(any)) }

// Contains ends the test unless a text has each of the parts.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is not in:\n%s", part, text)
		}
	}
}
