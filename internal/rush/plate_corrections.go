package rush

import (
	"cmp"
	"context"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/label"
	"hubbub/internal/ledger"
	"hubbub/internal/lottery"
	"hubbub/internal/money"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

// Refusals of a correction to a plate.
var (
	ErrPlateExists   = fault.Conflict("plate_exists", "That plate is already in this rush.")
	ErrSaleStands    = fault.Conflict("sale_stands", "This plate is sold. Cancel its sale first.")
	ErrSoldElsewhere = fault.Conflict("sold_elsewhere", "Another rush has sold or holds that plate.")
)

// A PlateCorrection starts as the plate is, and JSON is decoded over it.
type PlateCorrection struct {
	Plate string `json:"plate"`
	// Tier is empty where the premium pattern decides, and Price where the plate has the rush's.
	Tier  string     `json:"tier"`
	Price money.Text `json:"price"`
	// Resell confirms a new name that another rush has sold or holds.
	Resell bool   `json:"resell"`
	Reason string `json:"reason"`
}

// A plateOutcome is for the audit log.
type plateOutcome struct {
	PlateID int64         `json:"plate_id"`
	Plate   string        `json:"plate"`
	Changes event.Changes `json:"changes,omitempty"`
	Hold    int64         `json:"hold,omitempty"`
	Reason  string        `json:"reason,omitempty"`
}

func (e *editor) readPlate(ctx context.Context, plate int64) (plateRow, error) {
	p, err := scanPlate(e.Tx.Row(ctx, selectPlates+` AND id = $2`, e.rush.ID, plate))
	return p, store.OrMissing(err, ErrUnknownPlate)
}

// CorrectPlate changes a released plate's name, tier or price. A hold on it stays, and keeps its amount.
func (s *Service) CorrectPlate(ctx context.Context, request ledger.Request, id, plate int64, change func(*PlateCorrection) error) (Plate, error) {
	return event.Result[Plate](s.edit(ctx, request, id, kindPlateCorrected, func(e *editor) (any, error) {
		before, err := e.readPlate(ctx, plate)
		if err != nil {
			return nil, err
		}
		after, reason, err := e.corrected(ctx, before, change)
		if err != nil {
			return nil, err
		}
		outcome := plateOutcome{PlateID: plate, Plate: after.label, Changes: event.Compare(before.correctable(), after.correctable()), Reason: reason}
		if err := e.storeCorrection(ctx, before, after, outcome); err != nil {
			return nil, err
		}
		hold, err := e.holdOn(ctx, plate)
		return struct {
			plateOutcome
			ID    int64      `json:"id"`
			Tier  string     `json:"tier"`
			State string     `json:"state"`
			Price money.Text `json:"price,omitempty"`
		}{outcome, plate, after.tier, stateNames[hold.state.letter()], cmp.Or(after.price, e.rush.Price)}, err
	}))
}

// corrected gives a plate as a correction would leave it.
func (e *editor) corrected(ctx context.Context, p plateRow, change func(*PlateCorrection) error) (_ plateRow, reason string, err error) {
	c := PlateCorrection{Plate: p.label, Price: p.price}
	if p.tierGiven {
		c.Tier = p.tier
	}
	if err := change(&c); err != nil {
		return p, "", err
	}
	if c.Plate = strings.TrimSpace(c.Plate); c.Plate != p.label {
		identity := p.identity
		p.label, p.identity = c.Plate, string(label.Of(c.Plate))
		if !p.isPlate() || label.LooksGarbled(p.label) {
			return p, "", fault.InvalidField("plate", "must be one line of at most %d characters, and more than punctuation", maxPlateLength)
		}
		if p.identity != identity {
			if err := e.checkNewName(ctx, p, c.Resell); err != nil {
				return p, "", err
			}
		}
	}
	if p.tier, p.tierGiven = tierSpellings[label.Of(c.Tier)]; !p.tierGiven && c.Tier != "" {
		return p, "", fault.InvalidField("tier", "must be normal or premium, or empty to follow the pattern")
	}
	if p.price, err = readAmount("price", c.Price, e.rush.Currency); err != nil {
		return p, "", err
	}
	tierOf, err := compilePattern(e.rush.PremiumPattern)
	if err != nil {
		return p, "", err
	}
	if !p.tierGiven {
		p.tier = tierOf(p)
	}
	reason, err = event.CleanReason(c.Reason)
	return p, reason, err
}

// checkNewName asks of a name what an import would.
func (e *editor) checkNewName(ctx context.Context, p plateRow, resell bool) error {
	other, err := store.All(ctx, e.Tx, scanPlate, selectPlates+` AND identity = $2`, e.rush.ID, p.identity)
	if err != nil {
		return err
	}
	if len(other) > 0 {
		refusal := ErrPlateExists.Saying("%s is already in this rush.", other[0].label)
		refusal.Field, refusal.Values = "plate", map[string]string{"plate": other[0].label}
		return refusal
	}
	file := &plateSheet{Table: &sheet.Table{}, plates: []plateRow{p}, rows: map[string]int{p.identity: 1}}
	if err := file.checkResale(ctx, e.Tx, e.rush.ID, resell); err != nil {
		return err
	}
	if problems, found := fault.As(file.Err()); found {
		values := problems.Rows[0].Values
		refusal := ErrSoldElsewhere.Saying("%s is sold or held in rush %s, “%s”. To offer it here too, add \"resell\": true.", p.label, values["rush_id"], values["title"])
		refusal.Field, refusal.Values = "plate", values
		return refusal
	}
	return nil
}

// correctable gives the fields that a correction may change.
func (p plateRow) correctable() map[string]string {
	return map[string]string{"plate": p.label, "tier": p.tier, "price": string(p.price)}
}

func (e *editor) storeCorrection(ctx context.Context, before, after plateRow, outcome plateOutcome) error {
	id := e.rush.ID
	err := e.Tx.ExecOne(ctx, `UPDATE rush_plates SET identity = $3, label = $4, tier = $5, tier_given = $6, price = $7 WHERE rush = $1 AND id = $2`,
		id, after.id, after.identity, after.label, after.tier, after.tierGiven, string(after.price))
	if err != nil || len(outcome.Changes) == 0 {
		return err
	}
	if after.price != before.price && e.rush.Lottery.fixed() {
		// Once the order can be known, a price could favour a ticket or put its holder off.
		if err := logLottery(ctx, e.Tx, id, lottery.Line{At: e.now, Type: lottery.SettingChanged, Detail: "plate_price"}); err != nil {
			return err
		}
	}
	e.patchPrice(before, after)
	e.platesChanged, e.pricesChanged = after.label != before.label, after.price != before.price
	if after.tier != before.tier {
		err = e.restartDealing(ctx)
	}
	changes := string(event.Encode(outcome.Changes))
	return cmp.Or(err, e.showPlate(ctx, after.id),
		e.addHistory(ctx, historyLine{kind: kindPlateCorrected, plate: after.id, reason: outcome.Reason, changes: changes}))
}

// showPlate gives a new snapshot to the board, and to all who have had the plate.
func (e *editor) showPlate(ctx context.Context, plate int64) error {
	e.invalidate(routeState)
	return e.Tx.Each(ctx, func(row store.Row) error {
		person, err := store.Value[string](row)
		e.invalidate(routeHold + person)
		return err
	}, `SELECT DISTINCT person FROM rush_holds WHERE rush = $1 AND plate = $2`, e.rush.ID, plate)
}
