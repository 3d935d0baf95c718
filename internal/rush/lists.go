package rush

import (
	"context"
	"encoding/json"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// itsPasses is the start of a condition on passes, for a statement whose $1 is a rush's id.
const itsPasses = `part = 'rush:' || CAST($1 AS BIGINT)`

// host is the side of the Service that its codes and rosters call.
type host struct{ *Service }

var _ participant.PassHost = host{}

func (host) Admission(ctx context.Context, q store.Querier, id int64) (participant.Admission, event.State, error) {
	r, err := readRush(ctx, q, id)
	return r.admission(), r.State, err
}

func (h host) Edit(ctx context.Context, request ledger.Request, id int64, kind string, change participant.Change) (json.RawMessage, error) {
	entry, err := h.edit(ctx, request, id, kind, func(e *editor) (any, error) {
		var effects participant.Effects
		outcome, err := change(e.Edit, &effects)
		if err != nil {
			return nil, err
		}
		for _, caller := range effects.Callers {
			e.invalidate(routePass + caller)
		}
		if err := e.changeBars(ctx, effects); err != nil {
			return nil, err
		}
		return outcome, e.addPersonLine(ctx, kind, outcome, len(effects.Reinstated) > 0)
	})
	// Should this step be lost, the bar still keeps them from being dealt a plate.
	if err == nil && kind == participant.KindPersonStruck {
		_, err = h.do(ctx, command(ledger.Request{}, id, strikeScript, entry.Data))
	}
	return entry.Data, err
}

// addPersonLine puts a change to one person of the roster in the history.
func (e *editor) addPersonLine(ctx context.Context, kind string, outcome any, reinstated bool) error {
	change, isPerson := outcome.(participant.PersonChange)
	switch {
	case !isPerson:
		return nil
	case kind == participant.KindPersonStruck:
		kind = "person_struck"
	case reinstated:
		kind = "person_reinstated"
	default:
		kind = "person_corrected"
	}
	return e.addHistory(ctx, historyLine{kind: kind, person: change.Person, reason: change.Reason})
}

// ChangePass implements participant.PassHost, since a new pass may lift a bar.
func (h host) ChangePass(ctx context.Context, request ledger.Request, id int64, args any) error {
	_, err := h.do(ctx, command(request, id, passScript, args))
	return err
}

// TookPartSQL asks each of the partial indexes of holds in turn.
func (host) TookPartSQL(person string) string {
	theirs := ` WHERE rush = $2 AND person = ` + person
	return `(EXISTS (SELECT 1 FROM rush_holds` + theirs + ` AND ` + hasPlate + `)
		OR EXISTS (SELECT 1 FROM rush_holds` + theirs + ` AND ` + hasEnded + `)
		OR EXISTS (SELECT 1 FROM rush_waits` + theirs + `)
		OR EXISTS (SELECT 1 FROM rush_tickets` + theirs + ` AND status <> 'withdrawn'))`
}
