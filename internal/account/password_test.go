package account

import (
	"context"
	"strings"
	"testing"

	"hubbub/internal/ledger"
	"hubbub/internal/testkit"
)

func TestAHashCostsNineteenMiBAndTwoPassesEvenForNobody(t *testing.T) {
	for _, hash := range []string{testkit.Must(newHasher().hash(t.Context(), "a long walk home")), nobodysHash} {
		testkit.Equal(t, "the method", strings.Split(hash, "$")[1:4], []string{"argon2id", "v=19", "m=19456,t=2,p=1"})
	}
}

func TestAStormOfLoginsQueuesAndThenIsShed(t *testing.T) {
	h := newHasher()
	for range cap(h.running) {
		h.running <- struct{}{}
	}
	impatient, giveUp := context.WithCancel(t.Context())
	ended := make(chan error, maxQueuedHashes)
	for i := range maxQueuedHashes {
		ctx := impatient
		if i == 0 {
			ctx = t.Context()
		}
		go func() {
			_, err := h.hash(ctx, "a long walk home")
			ended <- err
		}()
	}
	testkit.Eventually(t, "all of them wait", func() bool { return h.queued.Load() == maxQueuedHashes })
	_, err := h.hash(t.Context(), "one too many")
	testkit.Refused(t, err, ledger.ErrOverloaded)

	giveUp()
	for range maxQueuedHashes - 1 {
		testkit.Refused(t, <-ended, ledger.ErrOverloaded)
	}
	<-h.running
	testkit.Check(t, <-ended)
}

func TestARepeatedOrRefusedSignUpDoesNotQueueForAHash(t *testing.T) {
	s := New(testkit.Open(t, testkit.BuiltIn(t)).Ledger)
	keyed, reader := ledger.WithRequest(t.Context(), ledger.Request{Key: "once"}), Credentials{"reader", "a long walk home"}
	testkit.Must(s.Register(keyed, reader, Member))

	s.hasher.queued.Store(maxQueuedHashes)
	_, err := s.Register(keyed, reader, Member)
	testkit.Refused(t, err, ErrAlreadyRegistered)
	_, err = s.Register(t.Context(), reader, Member)
	testkit.Refused(t, err, ErrUsernameTaken)
	_, err = s.Register(t.Context(), Credentials{"writer", reader.Password}, Member)
	testkit.Refused(t, err, ledger.ErrOverloaded)
}
