package rush

import (
	"context"
	"maps"
	"slices"
	"strings"

	"hubbub/internal/erasure"
	"hubbub/internal/event"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// Erasure says where rushes keep their rows and their people. A payment reference that was used
// outlives its rush, since it must not pay again, and stays with its sale when the payer is erased.
func (s *Service) Erasure() erasure.Kind {
	people := func(table string) erasure.Column { return erasure.Column{Table: table, Name: "person", Event: "rush"} }
	holders, formerHolders := people("rush_holds"), people("rush_holds")
	holders.Where, formerHolders.Where = hasPlate, hasEnded

	causes := append(slices.Collect(maps.Keys(refundCauses)), reasonOutage, kindSaleCancelled)
	hasTypedReason := `rush = $1 AND reason NOT IN ('', '` + strings.Join(causes, `', '`) + `') AND `
	return erasure.Kind{
		Tables: event.Tables{
			Kind: Kind,
			Used: `SELECT 1 FROM rush_holds WHERE rush = $1 UNION ALL SELECT 1 FROM rush_tickets WHERE rush = $1
				UNION ALL SELECT 1 FROM rush_waits WHERE rush = $1`,
			Rows: append(event.RowsOf("rush",
				"rush_holds", "rush_events", "rush_deposits", "rush_refunds", "rush_waits", "rush_wait_blocks", "rush_bars", "rush_partners",
				"rush_addresses", "rush_tickets", "rush_demand", "rush_lottery_log", "rush_lotteries", "rush_outages", "rush_plates",
			), store.Change{Table: "payment_references", Where: `rush = $1 AND hold = 0`}),
		},
		Lists:    s.Lists,
		Acts:     []erasure.Column{holders, formerHolders, people("rush_waits"), people("rush_tickets"), people("rush_addresses")},
		Mentions: []erasure.Column{people("rush_events"), people("rush_bars")},
		Details: []store.Change{
			{Table: "rush_events", Set: `reason = ''`, Where: hasTypedReason +
				`(person ` + erasure.People + ` OR hold IN (SELECT id FROM rush_holds WHERE rush = $1 AND person ` + erasure.People + `))`},
			{Table: "rush_holds", Set: `reason = ''`, Where: hasTypedReason + `person ` + erasure.People},
		},
		Links:  event.RowsOf("rush", "rush_partners"),
		Things: people("rush_holds"), ThingFields: []string{"hold", "decided"},
		Causes:   causes,
		Finished: domain{s}.Finished,
		Export:   s.exportOwn,
	}
}

// A download has this many of a person's newest lines in each rush.
const maxExportedLines = 10_000

// ownData is a rush's part of a person's download.
type ownData struct {
	Standing
	History []OwnEvent `json:"history"`
}

func (s *Service) exportOwn(ctx context.Context, id int64, caller participant.Caller) (any, error) {
	found, plates, err := s.readStanding(ctx, id, caller)
	if err != nil {
		return nil, err
	}
	data, selves := ownData{Standing: found.public(plates)}, found.selves(caller)
	if data.History, err = s.ownHistory(ctx, id, selves, maxExportedLines); err != nil {
		return nil, err
	}
	data.Deposits, err = store.All(ctx, s.db, scanOwnDeposit, ownDeposits+` ORDER BY d.id + 0 DESC`, id, selves)
	return data, err
}
