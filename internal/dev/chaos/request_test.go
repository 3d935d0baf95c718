//go:build unix

package chaos

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"hubbub/internal/client"
)

type request struct {
	Write
	token, method, path string
	body                any
}

// An answer has the fields of every success that the crowd reads.
type answer struct {
	ID          int64
	BallotID    int64 `json:"ballot_id"`
	HoldID      int64 `json:"hold_id"`
	Ticket      int64
	User        struct{ ID int64 }
	Token       string
	Outcome     string
	Provisional bool
	ExpiresAt   time.Time `json:"expires_at"`
}

// write insists on a request and records its end. It also returns the token of a sign-up.
func (m *member) write(r request) (Write, string) {
	fresh := r.Sent.IsZero()
	if r.Key == "" {
		r.Key = fmt.Sprint("key-", m.keys.Add(1))
	}
	r.Sent = time.Now()
	a, retried, err := m.insist(r)
	r.Resent, r.Answered, r.Retried = m.attempted, time.Now(), retried
	r.Receipt = Receipt{ID: cmp.Or(a.ID, a.BallotID, a.HoldID, a.Ticket, a.User.ID), Outcome: a.Outcome, Expires: a.ExpiresAt, Provisional: a.Provisional}
	if refusal, refused := errors.AsType[*client.Error](err); refused {
		r.Refusal = refusal.Code
	} else if err != nil {
		r.Refusal = err.Error()
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	m.history.Writes = append(m.history.Writes, r.Write)
	if fresh && err == nil {
		m.repeatable = append(m.repeatable, r)
		m.acknowledged[r.Kind]++
	}
	return r.Write, a.Token
}

// insist sends a request to one node after another, until one accepts or refuses it.
func (m *member) insist(r request) (a answer, retried bool, err error) {
	ctx, cancel := context.WithTimeout(m.ctx, 2*patience)
	defer cancel()
	for timeout := m.timeout; ctx.Err() == nil; retried = true {
		m.attempted = time.Now()
		response, err := m.attempt(ctx, r, timeout)
		switch {
		case errors.Is(err, context.DeadlineExceeded):
			timeout *= 2
		case err != nil: // the node is down
		case response.Status == http.StatusServiceUnavailable && response.Header.Get("Retry-After") != "":
			m.unserved.Add(1)
		case response.Status >= http.StatusInternalServerError:
			m.fail("%s %s: %v", r.method, r.path, response.Err())
		case response.Err() != nil || len(response.Body) == 0:
			return a, retried, response.Err()
		default:
			err := json.Unmarshal(response.Body, &a)
			return a, retried, err
		}
		time.Sleep(time.Duration(10+m.random.IntN(100)) * time.Millisecond)
	}
	return a, retried, errors.New("it was never answered")
}

func (m *member) attempt(ctx context.Context, r request, timeout time.Duration) (client.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	n := m.nodes[m.random.IntN(len(m.nodes))]
	caller := m.client(n).As(r.token)
	if r.Key != "" {
		caller = caller.WithKey(r.Key)
	}
	if r.Address != "" {
		caller = caller.With("X-Forwarded-For", r.Address)
	}
	kills := n.kills.Load()
	n.inFlight.Add(1)
	defer n.inFlight.Add(-1)
	response, err := caller.Send(ctx, r.method, r.path, r.body)
	if err != nil && n.kills.Load() != kills {
		n.cut.Add(1)
	}
	return response, err
}
