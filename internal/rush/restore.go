package rush

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// A restorer loads one rush. It counts the rows afresh, so a total that has drifted does not last.
type restorer struct {
	rushRow
	tx     *store.Tx
	load   *ledger.Loader
	counts map[string]int64
	board  []byte
}

func (domain) Restore(ctx context.Context, tx *store.Tx, p ledger.Partition, load *ledger.Loader) error {
	rush, err := readRush(ctx, tx, p.Number())
	if err != nil {
		return err
	}
	r := &restorer{rushRow: rush, tx: tx, load: load, counts: map[string]int64{}}
	for _, part := range []func(context.Context) error{r.plates, r.holds, r.waits, r.hashes, r.addresses, r.tickets} {
		if err := part(ctx); err != nil {
			return err
		}
	}
	for _, name := range []string{"free", "held", "sold", "waiting", "cases", "cases_taken", "last_hold", "withdrawn"} {
		load.HSet(keyRush, name, r.counts[name])
	}
	r.Counts.Free, r.Waiting = r.counts["free"], r.counts["waiting"]
	r.loadRow(load)
	return participant.Restore(ctx, tx, p, load)
}

// loadRow loads all but the counts of a rush's own row, and asks for the sweeps that it calls for.
func (r rushRow) loadRow(load *ledger.Loader) {
	r.Load(load, r.State)
	r.admission().Load(load)
	load.HSet(keyRush, "stock", r.stock, "price", string(r.Price), "code_key", r.codeKey, "confirm", r.Confirm, "review", r.Review,
		"hold_millis", 1000*r.HoldSeconds, "wait_millis", 1000*r.WaitSeconds, "review_millis", 1000*r.ReviewSeconds,
		"release_at", int64(r.NextReleaseAt), "last_wait", r.lastWait, "normal_dealt", r.normalDealt, "premium_dealt", r.premiumDealt,
		"beating_since", r.clock.BeatingSince, "stopped_millis", r.clock.StoppedMillis,
		"outage_began_at", r.clock.OutageBeganAt, "unextended_until", r.clock.UnextendedUntil, "per_address", r.addressLimit().stored())
	r.loadLottery(load)
	if r.NextReleaseAt != 0 && r.State != event.Closed {
		load.DueAt(int64(r.NextReleaseAt))
	}
	if r.Waiting > 0 && (r.Counts.Free > 0 || r.State == event.Closed) {
		load.DueAt(0)
	}
}

func (r *restorer) plates(ctx context.Context) (err error) {
	if r.counts["free"], err = loadDealingLists(ctx, r.tx, r.rushRow, r.load); err != nil {
		return err
	}
	r.board = bytes.Repeat([]byte{letterFree}, int(r.counts["free"]))
	withdrawn, err := markWithdrawn(ctx, r.tx, r.rushRow, r.board)
	for _, plate := range withdrawn {
		r.load.Set(holdRow{plate: plate}.claimKey(), "1")
		r.counts["free"]--
		r.counts["withdrawn"]++
	}
	return err
}

// loadDealingLists also loads the tiers and the turns.
func loadDealingLists(ctx context.Context, tx *store.Tx, r rushRow, load *ledger.Loader) (plates int64, err error) {
	type listing struct{ plate, turn int64 }
	var tiers []byte
	var lastTurn int64
	lists := map[string][]listing{}
	dealt := map[string]int64{TierNormal: r.normalDealt, TierPremium: r.premiumDealt}
	err = tx.Each(ctx, func(row store.Row) error {
		var tier string
		var l listing
		if err := row.Scan(&l.plate, &l.turn, &tier); err != nil {
			return err
		}
		tiers, lastTurn = append(tiers, tierLetters[tier]), max(lastTurn, l.turn)
		if l.turn != l.plate {
			load.HSet(keyTurns, l.plate, l.turn)
		}
		if l.turn > dealt[tier] {
			lists[tier] = append(lists[tier], l)
		}
		return nil
	}, `SELECT id, coalesce(turn, id), tier FROM rush_plates WHERE rush = $1 AND id IS NOT NULL ORDER BY id`, r.ID)

	for tier, key := range dealingLists {
		slices.SortFunc(lists[tier], func(a, b listing) int { return cmp.Compare(a.turn, b.turn) })
		for _, l := range lists[tier] {
			load.RPush(key, l.plate)
		}
	}
	load.HSet(keyRush, "last_turn", lastTurn, TierNormal, len(lists[TierNormal]), TierPremium, len(lists[TierPremium]))
	if len(tiers) > 0 {
		load.Set(keyTiers, string(tiers))
	}
	return int64(len(tiers)), err
}

type holdRow struct {
	id, plate, expires, leaseEnds, place int64
	state                                HoldState
	person                               string
	paid                                 int
}

const holdRowColumns = `id, plate, expires_at, lease_ends_at, place, state, person, CASE reference WHEN '' THEN 0 ELSE 1 END`

func scanHoldRow(row store.Row) (h holdRow, err error) {
	err = row.Scan(&h.id, &h.plate, &h.expires, &h.leaseEnds, &h.place, &h.state, &h.person, &h.paid)
	return h, err
}

// encode gives the hold as read_hold in state.lua reads it.
func (h holdRow) encode() string {
	return fmt.Sprintf("%s %d %d %d %s", h.state, h.plate, h.expires, h.paid, h.person)
}

func (h holdRow) claimKey() string { return keyClaim + strconv.FormatInt(h.plate, 10) }

func (r *restorer) holds(ctx context.Context) error {
	gap, err := store.HoldNumbers.Gap(ctx, r.tx, r.ID)
	if err != nil {
		return err
	}
	if r.counts["last_hold"] = gap.Floor; gap.Floor > 0 {
		r.load.HSet(keyHolds, "floor", gap.Floor) // scripts expect the key once last_hold has moved
	}
	var kept []holdRow
	err = r.tx.Each(ctx, func(row store.Row) error {
		h, err := scanHoldRow(row)
		r.load.HSet(keyHolds, h.id, h.encode())
		r.counts["last_hold"] = max(r.counts["last_hold"], h.id)
		if !h.state.ended() {
			kept = append(kept, h)
		}
		return err
	}, `SELECT `+holdRowColumns+` FROM rush_holds WHERE rush = $1`, r.ID)
	if err != nil {
		return err
	}
	slices.SortFunc(kept, func(a, b holdRow) int { return cmp.Compare(a.place, b.place) })
	r.claims(kept)
	r.clocks(kept)
	return nil
}

// claims loads who has which plate. It goes a key at a time, since the Loader joins values that follow each other.
func (r *restorer) claims(holds []holdRow) {
	for _, h := range holds {
		r.board[h.plate-1] = h.state.letter()
		r.load.Set(h.claimKey(), "1")
		r.counts["free"]--
	}
	if len(r.board) > 0 {
		r.load.Set(keyBoard, string(r.board))
	}
	for _, h := range holds {
		if h.state == Sold {
			r.load.HSet(keyOwners, h.person, h.plate)
			r.counts["sold"]++
		}
	}
	live := slices.DeleteFunc(slices.Clone(holds), func(h holdRow) bool { return h.state == Sold })
	for _, h := range live {
		r.load.HSet(keyPeople, h.person, h.plate)
	}
	for _, h := range live {
		r.load.HSet(keyPlates, h.plate, h.person)
	}
	r.counts["held"] = int64(len(live))
}

// clocks loads the holds' deadlines and the review queues.
func (r *restorer) clocks(holds []holdRow) {
	for _, h := range holds {
		switch {
		case h.state == Held:
			r.deadline(keyExpiries, h.expires, h.id)
		case h.state == InReview && h.leaseEnds == 0:
			r.load.RPush(keyReview, h.id)
			r.counts["cases"]++
		case h.state == InReview:
			r.load.RPush(keyReviewing, h.id)
			r.deadline(keyLeases, h.leaseEnds, h.id)
			r.counts["cases"]++
			r.counts["cases_taken"]++
		}
	}
}

// deadline may ask for the sweep early, by the length of past outages. The sweep then names the right time.
func (r *restorer) deadline(key string, at int64, member any) {
	r.load.ZAdd(key, at, member)
	r.load.DueAt(at)
}

func (r *restorer) waits(ctx context.Context) error {
	waits, err := store.All(ctx, r.tx, func(row store.Row) (w waitChange, err error) {
		err = row.Scan(&w.Wait, &w.Person, &w.Ends)
		return w, err
	}, `SELECT ticket, person, ends_at FROM rush_waits WHERE rush = $1 ORDER BY ticket`, r.ID)
	for _, w := range waits {
		r.load.RPush(keyWaiting, w.Person)
	}
	for _, w := range waits {
		r.load.HSet(keyWaiters, w.Person, w.Wait)
	}
	for _, w := range waits {
		r.deadline(keyWaitEnds, w.Ends, w.Person)
	}
	r.counts["waiting"] = int64(len(waits))
	return err
}

// hashes loads those that a query spells out, and the count of refunds.
func (r *restorer) hashes(ctx context.Context) error {
	return cmp.Or(
		loadHash(ctx, r.tx, r.load, keyPrices, "priced", ownPrices, r.ID),
		loadHash(ctx, r.tx, r.load, keyBars, "bars", `SELECT person, cause FROM rush_bars WHERE rush = $1`, r.ID),
		loadHash(ctx, r.tx, r.load, keyPartners, "partners", `SELECT person, partner FROM rush_partners WHERE rush = $1`, r.ID),
		loadHash(ctx, r.tx, r.load, keyDeposits, "deposits", `SELECT d.reference, rtrim(d.hold || ' ' || d.outcome || ' ' ||
				CASE WHEN d.outcome = 'wrong_amount' THEN d.amount WHEN f.status <> 'due' THEN f.status ELSE '' END)
			FROM rush_deposits d LEFT JOIN rush_refunds f ON f.rush = d.rush AND f.reference = d.reference WHERE d.rush = $1`, r.ID),
		r.load.HSetRows(ctx, r.tx, keyRush, `SELECT 'refunds', count(*)`+dueRefunds, r.ID),
	)
}

// loadHash loads the fields and values that a query selects from one rush, and the counter of how many they are.
func loadHash(ctx context.Context, tx *store.Tx, load *ledger.Loader, key, counter, query string, id int64) error {
	fields := 0
	err := tx.Each(ctx, func(row store.Row) error {
		var field, value string
		err := row.Scan(&field, &value)
		load.HSet(key, field, value)
		fields++
		return err
	}, query, id)
	load.HSet(keyRush, counter, fields)
	return err
}
