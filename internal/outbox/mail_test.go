package outbox

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/mail"
	"hubbub/internal/store"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// A postOffice is a Sender whose answers a test chooses. Each mail goes to its person's id.
type postOffice struct {
	*Mailer
	t      *testing.T
	answer func(ctx context.Context, to string) error

	mu          sync.Mutex
	tried, sent []string
}

func eachPostOffice(t *testing.T, test func(t *testing.T, o *postOffice)) {
	t.Parallel()
	testkit.EachStore(t, func(t *testing.T, node *testkit.Node) {
		o := &postOffice{t: t, answer: func(context.Context, string) error { return nil }}
		o.Mailer = o.node(node.Store.DB)
		test(t, o)
	})
}

func (o *postOffice) node(db *store.DB) *Mailer {
	m := NewMailer(db, MailOptions{Sender: o, Brand: func(context.Context, ledger.Partition) (mail.Brand, error) { return mail.Brand{}, nil }})
	m.Register("note", func(_ context.Context, item Mail) (mail.Letter, error) {
		return mail.Letter{To: mail.Address(item.Person) + item.Address}, nil
	})
	return m
}

func (o *postOffice) Send(ctx context.Context, m mail.Message) error {
	err := o.answer(ctx, string(m.To))
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.tried = append(o.tried, string(m.To)); err == nil {
		o.sent = append(o.sent, string(m.To))
	}
	return err
}

func (o *postOffice) log() (tried, sent []string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Clone(o.tried), slices.Clone(o.sent)
}

func (o *postOffice) add(priority Priority, people ...string) {
	var mails []Mail
	for _, person := range people {
		mails = append(mails, Mail{Kind: "note", Event: "rush:1", Key: person, Person: person, Priority: priority, SendAt: time.Now()})
	}
	testkit.Check(o.t, o.db.Write(o.t.Context(), func(tx *store.Tx) error { return o.Add(o.t.Context(), tx, mails...) }))
}

func (o *postOffice) status() MailStatus {
	return testkit.Must(o.Status(o.t.Context(), "rush:1", event.Page{Limit: 100}))
}

func (o *postOffice) awaitWaiting(count int64) {
	o.t.Helper()
	testkit.Eventually(o.t, fmt.Sprint(count, " mails wait"), func() bool { return o.status().Waiting == count })
}

func people(count int) (ids []string) {
	for i := range count {
		ids = append(ids, fmt.Sprintf("p%03d", i))
	}
	return ids
}

func TestThreeNodesSendEachMailOnceAndKeepNoRow(t *testing.T) {
	eachPostOffice(t, func(t *testing.T, o *postOffice) {
		o.add(Bulk, people(60)...)
		o.add(Bulk, people(10)...) // these replace those that wait
		for range 3 {
			testkit.Run(t, o.node(o.db).Run)
		}
		o.awaitWaiting(0)
		_, sent := o.log()
		testkit.Equal(t, "sent", slices.Sorted(slices.Values(sent)), people(60))
		testkit.Equal(t, "rows", testkit.Must(store.Value[int](o.db.Row(t.Context(), `SELECT count(*) FROM outbox_mails`))), 0)
	})
}

func TestAMailThatFailsHoldsUpNoOtherAndARefusalIsFinal(t *testing.T) {
	eachPostOffice(t, func(t *testing.T, o *postOffice) {
		o.answer = func(ctx context.Context, to string) error {
			if to == "silent" {
				<-ctx.Done()
				return ctx.Err()
			}
			if cause := mail.Cause(to); cause == mail.Refused || cause == mail.Deferred {
				return &mail.Failure{Cause: cause, Text: "no"}
			}
			return nil
		}
		o.add(Notice, "silent", "refused", "deferred")
		o.add(Notice, people(10)...)
		testkit.Run(t, o.Run)
		o.awaitWaiting(2)
		testkit.Eventually(t, "the deferred mail is tried again", func() bool { return o.status().Unsent[0].Attempts >= 2 })
		refused := o.status().Unsent[1]
		testkit.Equal(t, "the refused mail", fmt.Sprintln(refused.Person, refused.Attempts, refused.GivenUp), "refused 1 true\n")
		testkit.Equal(t, "the health", testkit.Must(ReadHealth(t.Context(), o.db)).Mails, map[ledger.Partition]int64{"rush:1": 2})

		expire := func() {
			testkit.Check(t, o.db.Write(t.Context(), func(tx *store.Tx) error {
				_, err := tx.Exec(t.Context(), `UPDATE outbox_mails SET expires_at = 1 WHERE person = 'deferred'`)
				return err
			}))
			testkit.Check(t, o.tidy(t.Context()))
		}
		expire()
		testkit.Equal(t, "its time has passed", o.status().Unsent[0].GivenUp, true)
		expire()
		testkit.Equal(t, "listed after a month", o.status().Total, 1)

		testkit.Equal(t, "retried in another event", testkit.Must(o.Retry(t.Context(), "rush:2")), 0)
		testkit.Equal(t, "retried", testkit.Must(o.Retry(t.Context(), "")), 1)
		o.awaitWaiting(1)
		testkit.Check(t, o.Dismiss(t.Context(), ""))
		testkit.Equal(t, "listed after dismissing", o.status().Total, 0)
	})
}

func TestACodeAndThenANoticeGoAheadOfAMailing(t *testing.T) {
	eachPostOffice(t, func(t *testing.T, o *postOffice) {
		turns := make(chan struct{})
		var begun atomic.Int64
		o.answer = func(ctx context.Context, to string) error {
			if to[0] == 'p' {
				begun.Add(1)
				select {
				case <-turns:
				case <-ctx.Done():
				}
			}
			return nil
		}
		o.add(Bulk, people(30)...)
		testkit.Run(t, o.Run)
		testkit.Eventually(t, "the mailing has all its connections", func() bool { return begun.Load() == mailsAtOnce })
		testkit.Check(t, o.SendUrgent(t.Context(), Mail{Kind: "note", Address: "code"}, func(*store.Tx) error { return nil }))
		o.add(Notice, "notice")
		turns <- struct{}{}
		o.awaitWaiting(29)
		_, sent := o.log()
		testkit.Equal(t, "the order", []string{sent[0], sent[1][:1], sent[2]}, []string{"code", "p", "notice"})
	})
}

func TestAServerThatIsDownIsSparedTheQueueAndLosesNoMail(t *testing.T) {
	eachPostOffice(t, func(t *testing.T, o *postOffice) {
		up, bringUp := context.WithCancel(t.Context())
		defer bringUp()
		o.answer = func(context.Context, string) error {
			if up.Err() == nil {
				return &mail.Failure{Cause: mail.ServerDown, Text: "down"}
			}
			return nil
		}
		o.add(Bulk, people(100)...)
		testkit.Run(t, o.Run)
		testkit.Eventually(t, "it is tried again after a wait", func() bool {
			outage := o.status().Outage
			return outage != nil && outage.TriedAt.Sub(outage.BeganAt) >= time.Second
		})
		tried, _ := o.log()
		testkit.Equal(t, "most of the queue was tried", len(tried) > 50, false)
		bringUp()
		o.awaitWaiting(0)
		_, sent := o.log()
		testkit.Equal(t, "sent", len(sent), 100)
		testkit.Equal(t, "the outage", o.status().Outage, nil)
	})
}
