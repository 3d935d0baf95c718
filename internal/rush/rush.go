// Package rush hands out scarce plates, one to a person: claims, dealing, the waiting list, review
// and deposits. A plate is any label, so phone numbers and seats work too.
//
// Each rush is one ledger partition. Scripts decide all that happens to holds; settings, plates and
// the roster change by edits.
package rush

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/outbox"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// Kind says where rushes are stored.
var Kind = event.Kind{Name: "rush", Table: "rushes"}

// Partition names a rush's partition.
func Partition(id int64) ledger.Partition { return Kind.Partition(id) }

// A Service runs every rush of a site. It is safe for concurrent use.
type Service struct {
	*participant.Lists
	ledger      *ledger.Ledger
	db          *store.DB
	catalogs    *catalogs
	draws       draws
	catchUps    singleflight.Group
	beats       singleflight.Group
	suspensions suspensions
	mailer      *outbox.Mailer
	minOutage   time.Duration
	// published holds the ids of rushes that were seen to be past their draft, which is for good.
	published sync.Map
}

// New registers the service with a ledger.
func New(l *ledger.Ledger) *Service {
	db := l.Store().DB
	s := &Service{ledger: l, db: db, catalogs: &catalogs{db: db, byRush: map[int64]*catalog{}}, minOutage: minOutage}
	s.Lists = participant.NewLists(l, Kind, host{s})
	s.SetSuspensions(nobodySuspended)
	l.Register(Kind.Name, domain{s})
	return s
}

// domain is the side of the Service that the ledger calls.
type domain struct{ *Service }

func (d domain) Sweep(ctx context.Context, p ledger.Partition) error { return d.sweep(ctx, p.Number()) }

func (domain) Derived(key string) bool { return key == keyAlive }

func (domain) Finished(ctx context.Context, tx *store.Tx, p ledger.Partition) (bool, error) {
	return store.Value[bool](tx.Row(ctx, `SELECT state = 'closed' AND held = 0 AND waiting = 0
		AND lottery_phase <> 'tickets' AND tickets_dealt IN (0, tickets) FROM rushes WHERE id = $1`, p.Number()))
}
