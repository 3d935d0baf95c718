package rush_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/ledger"
	"hubbub/internal/outbox"
	"hubbub/internal/rush"
	"hubbub/internal/store"
)

// A receiver is a payment system. It keeps the events that it accepted.
type receiver struct {
	// refusing is the id of an event that it answers with 500.
	refusing atomic.Int64

	mu       sync.Mutex
	secret   string
	accepted []rush.Event
}

func (o *fixture) receive() *receiver {
	r := &receiver{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.mu.Lock()
		defer r.mu.Unlock()
		body, _ := io.ReadAll(request.Body)
		var event rush.Event
		signed := testkit.Must(standard.NewWebhook(r.secret)).Verify(body, request.Header) == nil
		if json.Unmarshal(body, &event) != nil || !signed || event.ID == r.refusing.Load() {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		r.accepted = append(r.accepted, event)
	}))
	o.t.Cleanup(server.Close)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.secret = testkit.Must(o.webhooks().Set(o.ctx, anonymous, rush.Partition(o.id), server.URL+"/hook?token=hush", false)).Secret
	return r
}

func (r *receiver) ids() (ids []int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, event := range r.accepted {
		ids = append(ids, event.ID)
	}
	return ids
}

func (o *fixture) webhooks() *outbox.Webhooks { return outbox.NewWebhooks(o.Ledger) }

func (o *fixture) deliver() { testkit.Run(o.t, o.webhooks().Run) }

func (o *fixture) webhook() outbox.Status {
	return testkit.Must(o.webhooks().Status(o.ctx, rush.Partition(o.id)))
}

func (o *fixture) awaitDelivery() {
	testkit.Eventually(o.t, "all is delivered", func() bool { return o.webhook().Pending == 0 })
}

func TestThreeNodesDeliverEachEventOnceAndInOrder(t *testing.T) {
	eachRush(t, 250, func(t *testing.T, o *fixture) {
		o.hold("early", "P250")
		r := o.receive()
		for range 3 {
			o.peer(ledger.Options{}).deliver()
		}
		testkit.AtOnce(120, func(i int) rush.Outcome {
			return o.pay(o.hold(fmt.Sprint(i), fmt.Sprint("P", i+1)), fmt.Sprint("r", i))
		})
		o.awaitDelivery()

		history, _, err := o.History(o.ctx, o.id, rush.Filter{}, everything)
		testkit.Check(t, err)
		slices.Reverse(history)
		r.mu.Lock()
		defer r.mu.Unlock()
		testkit.Equal(t, "the events since the webhook was set", asJSON(r.accepted), asJSON(history[1:]))
	})
}

func TestAFailingEventHoldsBackTheRestUntilItPassesOrIsSkipped(t *testing.T) {
	eachRush(t, 4, func(t *testing.T, o *fixture) {
		r := o.receive()
		r.refusing.Store(2)
		o.drawAll("a", "b", "c", "d")
		o.deliver()
		testkit.Eventually(t, "the console is told", func() bool {
			return testkit.Must(outbox.ReadHealth(o.ctx, o.Store.DB)).Webhooks[rush.Partition(o.id)] > 0
		})
		testkit.Eventually(t, "it is tried again", func() bool { return o.webhook().Failure.Attempts >= 2 })
		status := o.webhook()
		testkit.Equal(t, "the status", fmt.Sprintln(status.Pending, status.Failure.MessageID, status.Failure.Error), "3 2 the receiver answered 500 Internal Server Error\n")
		wait := status.Failure.RetryAt.Sub(status.Failure.At)
		testkit.Equal(t, "the wait has doubled", wait > time.Second<<(status.Failure.Attempts-2), true)

		r.refusing.Store(3)
		testkit.Must(o.webhooks().Retry(o.ctx, rush.Partition(o.id)))
		testkit.Eventually(t, "the next one fails", func() bool {
			failure := o.webhook().Failure // there is none if a slow attempt ends between the two
			return failure != nil && failure.MessageID == 3
		})
		_, err := o.webhooks().Skip(o.ctx, anonymous, rush.Partition(o.id), 2)
		testkit.Refused(t, err, outbox.ErrNotFailing)
		testkit.Must(o.webhooks().Skip(o.ctx, anonymous, rush.Partition(o.id), 3))
		o.awaitDelivery()
		testkit.Equal(t, "accepted", r.ids(), []int64{1, 2, 4})
	})
}

func TestAnotherNodeTakesOverFromOneThatDiedWhileDelivering(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		r := o.receive()
		o.draw("a")
		leaseEnds := time.Now().Add(time.Second).Truncate(time.Millisecond)
		testkit.Check(t, o.Store.DB.Write(o.ctx, func(tx *store.Tx) error {
			return tx.ExecOne(o.ctx, `UPDATE outbox_queues SET lease = 'dead', lease_ends_at = $1`, leaseEnds.UnixMilli())
		}))
		o.peer(ledger.Options{}).deliver()
		o.awaitDelivery()
		testkit.Equal(t, "accepted", r.ids(), []int64{1})
		testkit.Equal(t, "it came before the lease ended", o.webhook().DeliveredAt.In(time.UTC).Before(leaseEnds), false)
	})
}

func TestNoEntryHoldsASecret(t *testing.T) {
	eachRush(t, 1, func(t *testing.T, o *fixture) {
		o.receive()
		first := o.webhook()
		testkit.Equal(t, "the secret after a new address", testkit.Must(o.webhooks().Set(o.ctx, anonymous, rush.Partition(o.id), first.URL+"2", false)).Secret, first.Secret)
		second := testkit.Must(o.webhooks().Set(o.ctx, anonymous, rush.Partition(o.id), first.URL, true))
		testkit.Equal(t, "the new secret is the old", second.Secret == first.Secret, false)
		o.enrol("A1,Ann,opensesame")
		testkit.Check(t, o.SignIn(o.ctx, o.id, guest("g"), "A1", "opensesame"))

		stored := strings.ToLower(strings.Join(testkit.Must(store.All(o.ctx, o.Store.DB, store.Value[string], `SELECT data FROM entries`)), ""))
		for _, secret := range []string{"whsec_", "hush", "opensesame"} {
			testkit.Equal(t, "the entries hold "+secret, strings.Contains(stored, secret), false)
		}
	}, withRoster)
}
