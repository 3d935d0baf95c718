package erasure

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"time"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// Refusals that concern a whole event.
var (
	ErrNotFinished  = fault.Conflict("not_finished", "Close the event first, and let its holds and its waiting list end.")
	ErrPeopleErased = fault.Conflict("people_erased", "This event's people have been erased, so it cannot be opened again. Copy it instead.")
)

// An eventErasure is a row of event_erasures.
type eventErasure struct {
	part    ledger.Partition
	deleted bool
	secret  string
}

const unfinishedErasures = `SELECT part, deleted, secret FROM event_erasures WHERE secret <> ''`

func (e eventErasure) save(ctx context.Context, tx *store.Tx) error {
	_, err := tx.Exec(ctx, `INSERT INTO event_erasures (part, deleted, secret) VALUES ($1, $2, $3) ON CONFLICT (part) DO UPDATE
		SET deleted = excluded.deleted, secret = coalesce(nullif(event_erasures.secret, ''), excluded.secret)`, string(e.part), e.deleted, e.secret)
	return err
}

// Delete removes an event with all that it holds, and erases the external users whom no other event knows.
func (s *Service) Delete(ctx context.Context, request ledger.Request, k Kind, id int64, confirm string) error {
	erasure := eventErasure{part: k.Partition(id), deleted: true, secret: rand.Text()}
	err := s.ledger.Delete(ctx, erasure.part, request, func(tx *store.Tx) error {
		if err := k.CheckDeletion(ctx, tx, id, confirm); err != nil {
			return err
		}
		if err := k.Remove(ctx, tx, id); err != nil {
			return err
		}
		return erasure.save(ctx, tx)
	})
	if err == nil {
		s.await(ctx, s.eventsAsked, unfinishedErasures+` AND part = $1`, string(erasure.part))
	}
	return err
}

// ErasePeople forgets everyone who took part in a finished event, or was on its roster.
func (s *Service) ErasePeople(ctx context.Context, request ledger.Request, k Kind, id int64, confirm string) error {
	return s.erasePeople(ctx, request, k, id, func(tx *store.Tx) error { return k.CheckTitle(ctx, tx, id, confirm) })
}

func (s *Service) erasePeople(ctx context.Context, request ledger.Request, k Kind, id int64, check func(*store.Tx) error) error {
	erasure := eventErasure{part: k.Partition(id), secret: rand.Text()}
	_, err := s.ledger.Edit(ctx, erasure.part, request, store.KindPeopleErased, func(edit *ledger.Edit) (any, error) {
		switch finished, err := k.Finished(ctx, edit.Tx, erasure.part); {
		case err != nil:
			return nil, err
		case !finished:
			return nil, ErrNotFinished
		}
		if err := check(edit.Tx); err != nil {
			return nil, err
		}
		edit.Rebuild()
		return struct{}{}, erasure.save(ctx, edit.Tx)
	})
	if err == nil {
		s.await(ctx, s.eventsAsked, unfinishedErasures+` AND part = $1`, string(erasure.part))
	}
	return err
}

// CheckReopening refuses an event that no longer knows who has taken part.
func (s *Service) CheckReopening(ctx context.Context, k Kind, id int64) error {
	erased, err := store.Value[bool](s.db.Row(ctx, `SELECT EXISTS (SELECT 1 FROM event_erasures WHERE part = $1 AND NOT deleted)`, string(k.Partition(id))))
	if erased {
		return ErrPeopleErased
	}
	return err
}

func (s *Service) finishEvents(ctx context.Context, _ time.Time) error {
	erasures, failures := store.All(ctx, s.db, func(row store.Row) (e eventErasure, err error) {
		err = row.Scan(&e.part, &e.deleted, &e.secret)
		return e, err
	}, unfinishedErasures)
	for _, e := range erasures {
		if k, known := s.kindOf(e.part); known {
			failures = errors.Join(failures, s.finishEvent(ctx, k, e))
		}
	}
	return failures
}

func (s *Service) kindOf(p ledger.Partition) (_ Kind, known bool) {
	for _, k := range s.site.Kinds {
		if k.Name == p.Kind() {
			return k, true
		}
	}
	return Kind{}, false
}

func (s *Service) finishEvent(ctx context.Context, k Kind, e eventErasure) error {
	if e.deleted {
		if err := s.ledger.Wipe(ctx, e.part); err != nil {
			return err
		}
	}
	if err := s.eraseRows(ctx, s.db, k, e); err != nil {
		return err
	}
	if !e.deleted {
		if err := s.ledger.Rebuild(ctx, e.part); err != nil && !errors.Is(err, ledger.ErrNoPartition) {
			return err
		}
	}
	err := s.db.EraseSetAside(ctx, func(kept *store.DB) error {
		if err := kept.Write(ctx, func(tx *store.Tx) error { return beginSetAside(ctx, tx, k, e) }); err != nil {
			return err
		}
		return s.eraseRows(ctx, kept, k, e)
	})
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		tx.NoteErasure()
		// An erasure that has since become a deletion stays to be done.
		statement := `UPDATE event_erasures SET secret = '' WHERE part = $1 AND NOT deleted`
		if e.deleted {
			statement = `DELETE FROM event_erasures WHERE part = $1`
		}
		_, err := tx.Exec(ctx, statement, string(e.part))
		return err
	})
}

// beginSetAside stands for the request. In that database the event may still be open.
func beginSetAside(ctx context.Context, tx *store.Tx, k Kind, e eventErasure) error {
	if e.deleted {
		if err := k.Remove(ctx, tx, e.part.Number()); err != nil {
			return err
		}
		return ledger.DropWatermark(ctx, tx, e.part)
	}
	if _, err := tx.Exec(ctx, `UPDATE `+k.Table+` SET state = 'closed' WHERE id = $1`, e.part.Number()); err != nil {
		return err
	}
	return eventErasure{part: e.part}.save(ctx, tx)
}

// eraseRows takes the users first, since the rest forgets who they are.
func (s *Service) eraseRows(ctx context.Context, db *store.DB, k Kind, e eventErasure) error {
	id := e.part.Number()
	users, err := k.usersOf(ctx, db, id)
	if err == nil {
		err = s.eraseVisitors(ctx, db, e.part, users)
	}
	switch {
	case err != nil:
		return err
	case e.deleted:
		return k.Purge(ctx, db, id)
	default:
		return scope{Kind: k, db: db, id: id}.forgetEveryone(ctx, e.secret)
	}
}

// eraseVisitors erases those of an event's users who are external, and took part in no other event.
func (s *Service) eraseVisitors(ctx context.Context, db *store.DB, event ledger.Partition, users []string) error {
	const usersPerSearch = 2000
	elsewhere := map[string]bool{}
	for some := range slices.Chunk(users, usersPerSearch) {
		err := s.eachEventOf(ctx, db, some, func(k Kind, id int64, people []string) error {
			for _, person := range people {
				elsewhere[person] = elsewhere[person] || k.Partition(id) != event
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	users = slices.DeleteFunc(users, func(user string) bool { return elsewhere[user] })
	if db == s.db && len(users) > 0 {
		// A database that was set aside may know them from another event, or from none.
		if err := s.db.EraseSetAside(ctx, func(kept *store.DB) error { return s.site.Accounts.EraseExternalSetAside(ctx, kept, users) }); err != nil {
			return err
		}
	}
	return s.site.Accounts.EraseExternal(ctx, db, users)
}

// eachEventOf visits each event in which any of some people took part, with those who did.
func (s *Service) eachEventOf(ctx context.Context, q store.Querier, people []string, visit func(k Kind, id int64, people []string) error) error {
	for _, k := range s.site.Kinds {
		events, err := k.eventsOf(ctx, q, people)
		if err != nil {
			return err
		}
		for _, id := range slices.Sorted(maps.Keys(events)) {
			if err := visit(k, id, events[id]); err != nil {
				return err
			}
		}
	}
	return nil
}
