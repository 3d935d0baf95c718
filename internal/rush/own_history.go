package rush

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/money"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// A person is shown this many of their newest lines and deposits.
const maxOwnLines = 100

// ownHolds selects the holds of the people in $2. It is in two parts, as the indexes are.
const ownHolds = `SELECT id FROM rush_holds WHERE rush = $1 AND person = ANY($2) AND ` + hasPlate + `
	UNION ALL SELECT id FROM rush_holds WHERE rush = $1 AND person = ANY($2) AND ` + hasEnded

// An OwnEvent is a line of the history, as the person whom it concerns may see it.
type OwnEvent struct {
	ID     int64      `json:"id"`
	Type   string     `json:"type"`
	At     event.Time `json:"at"`
	HoldID int64      `json:"hold_id,omitempty"`
	Plate  string     `json:"plate,omitempty"`
	Amount money.Text `json:"amount,omitempty"`
	Reason string     `json:"reason,omitempty"`
}

// These reasons are written for the holder. The others are the office's own, and may name someone else.
var reasonsForHolder = map[string]bool{"hold.rejected": true, "hold.cancelled": true, "sale.cancelled": true, "wait.removed": true}

// OwnHistory gives what has happened to the caller, newest first. It outlasts the close.
func (s *Service) OwnHistory(ctx context.Context, id int64, caller participant.Caller) ([]OwnEvent, error) {
	found, _, err := s.readStanding(ctx, id, caller)
	if err != nil {
		return nil, err
	}
	return s.ownHistory(ctx, id, found.selves(caller), maxOwnLines)
}

func (s *Service) ownHistory(ctx context.Context, id int64, people []string, limit int) ([]OwnEvent, error) {
	events, err := s.selectedEvents(ctx, id, "DESC", `SELECT id FROM rush_events WHERE rush = $1 AND hold IN (`+ownHolds+`)
		UNION ALL SELECT id FROM rush_events WHERE rush = $1 AND hold = 0 AND person = ANY($2) AND person <> ''
		ORDER BY id DESC LIMIT $3`, people, limit)
	own := make([]OwnEvent, len(events))
	for i, e := range events {
		own[i] = OwnEvent{ID: e.ID, Type: e.Type, At: e.At, HoldID: e.HoldID, Plate: e.Plate, Amount: e.Amount}
		if reasonsForHolder[e.Type] {
			own[i].Reason = e.Reason
		}
	}
	return own, err
}

// selves are the sharers for whom the caller acts, and whose money it may see.
func (s *storedStanding) selves(caller participant.Caller) []string {
	selves := []string{}
	for i, person := range s.sharers {
		if i == 0 || person == caller.Browser {
			selves = append(selves, person)
		}
	}
	return selves
}

const ownDeposits = selectDeposits + ` AND d.hold IN (` + ownHolds + `)`

func scanOwnDeposit(row store.Row) (OwnDeposit, error) {
	d, err := scanDeposit(row)
	return d.OwnDeposit, err
}
