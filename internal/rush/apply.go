package rush

import (
	"context"
	"fmt"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// A group is the net effect of some entries, so that storing it takes a few statements however many they are.
type group struct {
	rush      rushRow
	holds     holdWrites
	waits     waitWrites
	lottery   lotteryWrites
	passes    participant.Passes
	partners  map[string]string
	addresses addressWrites
	bars      map[string]string
	// claimed has the new holds that were not dealt.
	claimed map[int64]bool
}

func (d domain) Apply(ctx context.Context, tx *store.Tx, p ledger.Partition, entries []ledger.Entry) error {
	r, err := readRush(ctx, tx, p.Number())
	if err != nil {
		return err
	}
	g := &group{
		rush: r, holds: newHoldWrites(), waits: newWaitWrites(), passes: participant.Passes{},
		partners: map[string]string{}, bars: map[string]string{}, addresses: addressWrites{}, claimed: map[int64]bool{},
	}
	for _, entry := range entries {
		if err := g.add(ctx, tx, entry); err != nil {
			return err
		}
	}
	if g.rush.Counts.total() != r.Counts.total() {
		return fmt.Errorf("the counts %+v do not add up to %d plates", g.rush.Counts, r.Counts.total())
	}
	for _, save := range []func(context.Context, *store.Tx, int64) error{g.holds.save, g.waits.save, g.addresses.save, g.saveRush} {
		if err := save(ctx, tx, r.ID); err != nil {
			return err
		}
	}
	if err := g.passes.Save(ctx, tx, p); err != nil {
		return err
	}
	if err := partnersTable.Save(ctx, tx, r.ID, g.partners); err != nil {
		return err
	}
	if err := barsTable.Save(ctx, tx, r.ID, g.bars); err != nil {
		return err
	}
	if g.rush.lastEvent != r.lastEvent {
		if err := tell(ctx, tx, d.mailer, r.ID, r.lastEvent, g.claimed); err != nil {
			return err
		}
	}
	return g.lottery.save(ctx, tx, r.ID) // last, so that a webhook hears of a deal's end after its holds
}

func (g *group) add(ctx context.Context, tx *store.Tx, entry ledger.Entry) error {
	switch entry.Kind {
	case kindReleased, kindDeposited, kindAmountDecided, kindDepositUndone, kindReviewed, kindRefreshHint:
		return nil
	case event.KindStateChanged:
		state, err := participant.ApplyVenue(ctx, tx, Partition(g.rush.ID), entry)
		g.lottery.logState(g.rush, entry, state)
		g.rush.State = state
		return err
	case kindTicketTaken, kindTicketChanged, kindTicketWithdrawn:
		change, err := ledger.Decode[ticketChange](entry)
		change.kind, change.at = entry.Kind, entry.At
		g.lottery.progress, g.lottery.tickets = change.Lottery, append(g.lottery.tickets, change)
		g.addresses.add(entry, change.Person, change.Address)
		return err
	case kindTicketsDealt:
		return g.lottery.addStep(entry)
	case kindClockChanged, kindOutageEnded:
		return g.addClockChange(ctx, tx, entry)
	case kindHoldExtended:
		return g.addExtension(entry)
	case kindBarChanged:
		change, err := ledger.Decode[barChange](entry)
		g.bars[change.Person] = change.Cause
		return err
	case participant.KindPassChanged:
		return g.passes.Add(entry)
	case kindPartnerChanged:
		change, err := ledger.Decode[partnerChange](entry)
		g.partners[change.Person] = change.Partner
		return err
	case kindWaitRemoved:
		change, err := ledger.Decode[waitChange](entry)
		g.setTotals(change.Totals)
		g.waits.add(kindWaitEnded, change)
		g.rush.addLine(&g.holds.events, historyLine{kind: entry.Kind, at: entry.At.UnixMilli(), person: change.Person, reason: change.Reason, by: change.By})
		return err
	case kindWaitJoined, kindWaitEnded, kindWaitsRenewed, kindLineClosed:
		change, err := ledger.Decode[waitChange](entry)
		if entry.Kind != kindWaitsRenewed {
			g.setTotals(change.Totals)
		}
		g.rush.lastWait = max(g.rush.lastWait, change.Wait)
		g.waits.add(entry.Kind, change)
		g.addresses.add(entry, change.Person, change.Address)
		return err
	default:
		change, err := ledger.Decode[holdChange](entry)
		if err != nil {
			return err
		}
		g.setTotals(change.Totals)
		g.addresses.add(entry, change.Person, change.Address)
		if change.Dealt != nil {
			g.rush.normalDealt, g.rush.premiumDealt = change.Dealt.Normal, change.Dealt.Premium
		} else if entry.Kind == kindHoldCreated && !change.Lottery {
			g.claimed[change.Hold] = true
		}
		return g.holds.add(ctx, tx, &g.rush, entry, change)
	}
}

func (g *group) setTotals(t totals) {
	g.rush.Counts, g.rush.Waiting, g.rush.cases, g.rush.refunds = t.Counts, t.Waiting, t.Review, t.Refunds
}

func (g *group) saveRush(ctx context.Context, tx *store.Tx, id int64) error {
	r := g.rush
	return tx.ExecOne(ctx, `UPDATE rushes SET state = $2, free = $3, held = $4, sold = $5, waiting = $6, cases = $7, refunds = $8,
		last_ticket = $9, last_event = $10, normal_dealt = $11, premium_dealt = $12,
		beating_since = $13, stopped_millis = $14, outage_began_at = $15, unextended_until = $16 WHERE id = $1`,
		id, string(r.State), r.Counts.Free, r.Counts.Held, r.Counts.Sold, r.Waiting, r.cases, r.refunds,
		r.lastWait, r.lastEvent, r.normalDealt, r.premiumDealt,
		r.clock.BeatingSince, r.clock.StoppedMillis, r.clock.OutageBeganAt, r.clock.UnextendedUntil)
}

var (
	partnersTable = participant.PersonTable{Name: "rush_partners", Event: "rush", Person: "person", Value: "partner"}
	barsTable     = participant.PersonTable{Name: "rush_bars", Event: "rush", Person: "person", Value: "cause"}
)
