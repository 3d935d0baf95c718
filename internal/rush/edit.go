package rush

import (
	"context"
	"encoding/json"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/outbox"
	"hubbub/realtime"
)

// Past this many routes, an edit gives every participant a new snapshot.
const maxStaleRoutes = 1000

// An editor is an edit of one rush. The change stores its rows and patches the keys that Restore would
// load from them, except what loadRow loads.
type editor struct {
	*ledger.Edit
	// rush is the row as the edit found it.
	rush   rushRow
	actor  string
	now    time.Time
	mailer *outbox.Mailer
	stale  []string
	// A change to the released plates themselves, or to what they cost, has every node load its catalog again.
	platesChanged, pricesChanged bool
}

// invalidate gives the subscribers of a route a new snapshot.
func (e *editor) invalidate(route string) { e.stale = append(e.stale, route) }

// count adds to a counter that both the rush's row and its hash have.
func (e *editor) count(ctx context.Context, name string, by int64) error {
	e.Patch.HIncrBy(keyRush, name, by)
	return e.Tx.ExecOne(ctx, `UPDATE rushes SET `+name+` = `+name+` + $2 WHERE id = $1`, e.rush.ID, by)
}

// editEffects are what live topics are told of an edit. They join its outcome in the entry, under effectsField.
type editEffects struct {
	Stale  []string `json:"stale,omitempty"`
	Totals totals   `json:"totals"`
}

const effectsField = "effects"

// edit changes a rush, and then gives any new plates to those who wait.
func (s *Service) edit(ctx context.Context, request ledger.Request, id int64, kind string, change func(*editor) (any, error)) (ledger.Entry, error) {
	entry, err := s.commitEdit(ctx, request, id, kind, change)
	if err == nil {
		s.followUp(ctx, id)
	}
	return entry, err
}

func (s *Service) commitEdit(ctx context.Context, request ledger.Request, id int64, kind string, change func(*editor) (any, error)) (ledger.Entry, error) {
	return s.ledger.Edit(ctx, Partition(id), request, kind, func(edit *ledger.Edit) (any, error) {
		before, err := readRush(ctx, edit.Tx, id)
		if err != nil {
			return nil, err
		}
		e := &editor{Edit: edit, rush: before, actor: request.Actor, now: time.Now(), mailer: s.mailer}
		outcome, err := change(e)
		if err == nil && (e.platesChanged || e.pricesChanged) {
			// Taken from the clock, a version is not used again after SQL is restored from a backup.
			err = e.Tx.ExecOne(ctx, `UPDATE rushes SET stock = $2 WHERE id = $1`, id, max(before.stock+1, e.now.UnixMilli()))
		}
		if err != nil {
			return nil, err
		}
		after, err := readRush(ctx, edit.Tx, id)
		if err != nil {
			return nil, err
		}
		if err := e.checkPlatesKept(kind); err != nil {
			return nil, err
		}
		after.loadRow(edit.Patch)
		if len(e.stale) > maxStaleRoutes {
			e.stale = []string{routeEveryone}
		}
		if after.Rush != before.Rush {
			e.invalidate(routeState)
		}
		return withEffects(outcome, editEffects{Stale: e.stale, Totals: after.totals()})
	})
}

func withEffects(outcome any, effects editEffects) (fields map[string]json.RawMessage, err error) {
	if err := json.Unmarshal(event.Encode(outcome), &fields); err != nil {
		return nil, err
	}
	fields[effectsField] = event.Encode(effects)
	return fields, nil
}

// projectEdit also repeats the totals, which has an open console read its lists again.
func projectEdit(entry ledger.Entry) ([]realtime.Event, error) {
	data, err := ledger.Decode[struct {
		Effects editEffects `json:"effects"`
	}](entry)
	events := []realtime.Event{routed(routeTotals, totalsEvent{Totals: data.Effects.Totals})}
	for _, route := range data.Effects.Stale {
		events = append(events, realtime.Invalidate(route))
	}
	return events, err
}

// editIfNeeded is for an edit that no request asked for, whose change may return event.ErrUnchanged.
func (s *Service) editIfNeeded(ctx context.Context, id int64, kind string, change func(*editor) (any, error)) error {
	_, err := s.commitEdit(ctx, ledger.Request{}, id, kind, change)
	return event.UnlessUnchanged(err)
}
