//go:build unix

package chaos

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"hubbub/internal/store"
)

// settleHolds waits for the holds that are about to expire. An outage leaves its holds a minute,
// so those are put off until after the test.
func (s *site) settleHolds() {
	noneExpiring := func(among string) bool {
		expiring, err := store.Value[int](s.stores.DB.Row(s.t.Context(),
			`SELECT count(*) FROM rush_holds WHERE rush = 1 AND state = 'held' AND expires_at < $1`+among, time.Now().Add(patience).UnixMilli()))
		return err == nil && expiring == 0
	}
	s.await("holds have expired", holds(func() bool {
		return noneExpiring(` AND id NOT IN (SELECT hold FROM rush_events WHERE rush = 1 AND kind = 'hold_extended')`)
	}))
	s.await("extended holds are put off", func() error {
		if noneExpiring("") {
			return nil
		}
		response, err := s.admin().Send(s.t.Context(), http.MethodPost, rushPath+"/extensions", map[string]int{"seconds": 3600})
		return errors.Join(err, response.Err())
	})
}

// readKept lets the holds settle, then reads SQL and the exports.
func (s *site) readKept() Kept {
	ctx := s.t.Context()
	s.settleHolds()
	kept := obtain(s, "SQL is read", func() (Kept, error) { return readSQL(ctx, s.stores.DB) })
	kept.Rules = obtain(s, "the rules are read", func() (map[string]string, error) { return readRules(ctx, s.stores.DB) })
	kept.Edited = obtain(s, "the edits are read", func() (Edited, error) { return selectEdited(ctx, s.stores.DB) })
	kept.Room = s.readRoom()
	kept.Conversation = obtain(s, "the replies and likes are read", func() (Conversation, error) { return selectConversation(ctx, s.stores.DB) })
	kept.Origins = map[int64]Origin{}
	for _, row := range s.export(contestPath + "/ballots.csv") {
		kept.Origins[wholeNumber(row["ballot_id"])] = Origin{row["address"], fmt.Sprintf("%.10s", row["time"]), row["status"]}
		kept.ExportedBallots = append(kept.ExportedBallots, Row{wholeNumber(row["ballot_id"]), row["voter"], row["candidate_id"]})
	}
	for _, row := range s.export(rushPath + "/holds.csv") {
		kept.ExportedHolds = append(kept.ExportedHolds,
			Hold{Row{wholeNumber(row["hold_id"]), row["person"], row["plate"]}, row["state"], row["reference"]})
	}
	return kept
}

func readSQL(ctx context.Context, db *store.DB) (Kept, error) {
	kept := Kept{Deposits: map[string]Payment{}, Tallies: map[string]int{}, CastAt: map[int64]time.Time{}}
	var failures error
	each := func(query string, visit func(store.Row) error) {
		failures = errors.Join(failures, db.Each(ctx, visit, query))
	}
	for query, rows := range map[string]*[]Row{
		`SELECT id, username, username FROM users ORDER BY id`:                                           &kept.Users,
		`SELECT posts.id, username, content FROM posts LEFT JOIN users ON users.id = user_id ORDER BY 1`: &kept.Posts,
		`SELECT id, voter, CAST(candidate_id AS TEXT) FROM ballots ORDER BY id`:                          &kept.Ballots,
	} {
		each(query, func(row store.Row) (err error) {
			*grow(rows), err = scanRow(row)
			return err
		})
	}
	each(`SELECT id, at FROM ballots`, func(row store.Row) error {
		var id, at int64
		err := row.Scan(&id, &at)
		kept.CastAt[id] = time.UnixMilli(at)
		return err
	})
	// A possession ends at its hold's next expiry or release.
	open := map[int64]int{}
	each(`SELECT hold, kind, at FROM rush_events WHERE rush = 1 ORDER BY id`, func(row store.Row) error {
		var hold, at int64
		var kind string
		err := row.Scan(&hold, &kind, &at)
		switch i, isOpen := open[hold]; {
		case kind == "hold_created" || kind == "sale_completed_late":
			open[hold] = len(kept.Possessions)
			kept.Possessions = append(kept.Possessions, Possession{hold, Span{time.UnixMilli(at), forever}})
		case isOpen && (kind == "hold_expired" || kind == "hold_released"):
			kept.Possessions[i].Until = time.UnixMilli(at)
			delete(open, hold)
		}
		return err
	})
	each(`SELECT h.id, h.person, coalesce(p.label, ''), h.state, h.reference
		FROM rush_holds h LEFT JOIN rush_plates p ON p.rush = h.rush AND p.id = h.plate WHERE h.rush = 1 ORDER BY h.id`, func(row store.Row) error {
		h := grow(&kept.Holds)
		return row.Scan(&h.ID, &h.Person, &h.Subject, &h.State, &h.Reference)
	})
	each(`SELECT label FROM rush_plates WHERE rush = 1 ORDER BY id`, func(row store.Row) error { return row.Scan(grow(&kept.Plates)) })
	each(`SELECT free, held, sold FROM rushes WHERE id = 1`, func(row store.Row) error {
		return row.Scan(&kept.Counts.Free, &kept.Counts.Held, &kept.Counts.Sold)
	})
	each(`SELECT reference, hold, outcome FROM rush_deposits`, func(row store.Row) error {
		var reference string
		var payment Payment
		err := row.Scan(&reference, &payment.Hold, &payment.Outcome)
		kept.Deposits[reference] = payment
		return err
	})
	each(`SELECT candidate_id, votes FROM tallies WHERE votes <> 0`, func(row store.Row) error {
		var candidate, votes int
		err := row.Scan(&candidate, &votes)
		kept.Tallies[strconv.Itoa(candidate)] = votes
		return err
	})
	return kept, failures
}

func scanRow(row store.Row) (r Row, err error) {
	err = row.Scan(&r.ID, &r.Person, &r.Subject)
	return r, err
}

func selectAll[T any](s *site, scan func(store.Row) (T, error), query string, args ...any) []T {
	return obtain(s, "SQL is read", func() ([]T, error) { return store.All(s.t.Context(), s.stores.DB, scan, query, args...) })
}

// grow adds an item to a list, to be filled in.
func grow[T any](list *[]T) *T {
	*list = append(*list, *new(T))
	return &(*list)[len(*list)-1]
}

// export downloads a CSV file, and returns its rows by column name.
func (s *site) export(path string) (rows []map[string]string) {
	lines := obtain(s, path+" is downloaded", func() ([][]string, error) {
		response, err := s.admin().Send(s.t.Context(), http.MethodGet, path, nil)
		if err = errors.Join(err, response.Err()); err != nil {
			return nil, err
		}
		return csv.NewReader(bytes.NewReader(bytes.TrimPrefix(response.Body, []byte("\ufeff")))).ReadAll()
	})
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, column := range lines[0] {
			row[column] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// wholeNumber is zero for anything else.
func wholeNumber(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}
