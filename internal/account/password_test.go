package account

import (
	"context"
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/fair"
	"hubbub/internal/ledger"
)

func TestAHashCostsNineteenMiBAndTwoPassesEvenForNobody(t *testing.T) {
	h := newHasher(HashCost{})
	for _, hash := range []string{testkit.Must(h.hash(t.Context(), "a long walk home")), h.nobodysHash()} {
		testkit.Equal(t, "the method", strings.Split(hash, "$")[1:4], []string{"argon2id", "v=19", "m=19456,t=2,p=1"})
	}
}

// busyHasher has one worker, which is busy until free is called, and a full queue from one address.
func busyHasher(t *testing.T) (h *hasher, flood <-chan error, free func()) {
	const waiting = 3
	h = &hasher{fair.NewQueue(1, waiting), defaultHashCost}
	flooder, busy, ended := fair.WithClient(t.Context(), "flooder"), make(chan struct{}), make(chan error, waiting)
	freed, free := context.WithCancel(t.Context())
	go h.queue.Run(flooder, func() { close(busy); <-freed.Done() })
	<-busy
	for range waiting {
		go func() {
			_, err := h.hash(flooder, "a long walk home")
			ended <- err
		}()
	}
	testkit.Eventually(t, "all of them wait", func() bool { return h.queue.Waiting() == waiting })
	return h, ended, free
}

func TestAStormOfLoginsIsShedAndAnotherAddressIsServed(t *testing.T) {
	h, flood, free := busyHasher(t)
	_, err := h.hash(fair.WithClient(t.Context(), "flooder"), "one too many")
	testkit.Refused(t, err, ledger.ErrOverloaded)

	served := make(chan error)
	go func() {
		_, err := h.hash(fair.WithClient(t.Context(), "other"), "a long walk home")
		served <- err
	}()
	testkit.Refused(t, <-flood, ledger.ErrOverloaded)
	free()
	testkit.Check(t, <-served)
}

func TestARepeatedOrRefusedSignUpDoesNotQueueForAHash(t *testing.T) {
	s := New(testkit.Open(t, testkit.BuiltIn(t)).Ledger, HashCost{})
	keyed, reader := ledger.Request{Key: "once"}, Credentials{"reader", "a long walk home"}
	testkit.Must(s.Register(t.Context(), keyed, reader, Member))

	s.hasher, _, _ = busyHasher(t)
	_, err := s.Register(t.Context(), keyed, reader, Member)
	testkit.Refused(t, err, ErrAlreadyRegistered)
	_, err = s.Register(t.Context(), ledger.Request{}, reader, Member)
	testkit.Refused(t, err, ErrUsernameTaken)
	_, err = s.Register(fair.WithClient(t.Context(), "flooder"), ledger.Request{}, Credentials{"writer", reader.Password}, Member)
	testkit.Refused(t, err, ledger.ErrOverloaded)
}
