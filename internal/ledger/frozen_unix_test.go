//go:build unix

package ledger_test

import (
	"context"
	"strings"
	"syscall"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/ledger"
)

func TestAFrozenRedisIsGivenUpOnBeforePatienceEnds(t *testing.T) {
	h, server := realHall(t)
	hasty := joinHall(h.Peer(ledger.Options{Patience: 8 * time.Second}))
	take := func(seat string) error {
		_, err := hasty.keyed(seat, "").take(t.Context(), seat, "me")
		return err
	}
	testkit.Eventually(t, "a first write is taken", func() bool { return take("1") == nil })

	server.Signal(syscall.SIGSTOP)
	err := take("2")
	// A call that waited for Redis would end with its context, and name that as the cause.
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, later := hasty.take(ended, "3", "me")
	server.Signal(syscall.SIGCONT)
	for _, err := range []error{err, later} {
		testkit.Refused(t, err, ledger.ErrUnavailable)
		testkit.Equal(t, "the cause is Redis's silence", strings.Contains(err.Error(), "no answer from Redis"), true)
	}

	testkit.Eventually(t, "its repeat is taken", func() bool { return take("2") == nil })
	testkit.Equal(t, "seats", h.seated(t), map[string]string{"1": "me", "2": "me"})
}

func TestARedisThatIsOnlySlowIsWaitedFor(t *testing.T) {
	h, _ := realHall(t)
	hasty := joinHall(h.Peer(ledger.Options{Patience: 16 * time.Second}))
	testkit.Must(hasty.take(t.Context(), "1", "me"))
	// Scripts wait past the two seconds after which an exchange is overdue, but a ping does not.
	testkit.Check(t, h.Store.Redis.Do(t.Context(), "CLIENT", "PAUSE", 2500, "WRITE").Err())
	testkit.Must(hasty.take(t.Context(), "2", "me"))
}
