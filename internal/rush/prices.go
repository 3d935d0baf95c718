package rush

import (
	"context"

	"hubbub/internal/fault"
	"hubbub/internal/money"
	"hubbub/internal/payment"
	"hubbub/internal/store"
)

// ErrCurrencyFixed keeps the amounts of holds meaning what they did.
var ErrCurrencyFixed = fault.Conflict("currency_fixed", "The currency cannot change once a hold has an amount.")

// Pricing is the settings that say what a hold costs, and where to pay.
type Pricing struct {
	// Price is that of the plates which have none of their own.
	Price      money.Text       `json:"price"`
	Currency   money.Currency   `json:"currency"`
	PaymentURL payment.Template `json:"payment_url"`
}

const pricingColumns = ", price, currency, payment_url"

func (p *Pricing) targets() []any { return []any{&p.Price, &p.Currency, &p.PaymentURL} }

func (p *Pricing) check() (err error) {
	var known bool
	if p.Currency, known = money.ParseCurrency(string(p.Currency)); !known {
		return fault.InvalidField("currency", "must be a currency's code of three letters, such as CNY or USD")
	}
	if err := p.PaymentURL.Check(); err != nil {
		return fault.InvalidField("payment_url", "%v", err)
	}
	p.Price, err = readAmount("price", p.Price, p.Currency)
	return err
}

// readAmount reads a field of a request.
func readAmount(field string, typed money.Text, currency money.Currency) (money.Text, error) {
	amount, refusal := currency.Read(typed)
	if refusal != nil {
		refusal.Field = field
		return "", refusal
	}
	return amount, nil
}

// followPricing leaves every hold its amount, and says so.
func (u *Updated) followPricing(ctx context.Context, e *editor, after Pricing) error {
	before := e.rush.Pricing
	if after == before {
		return nil
	}
	if after.Currency != before.Currency {
		if err := u.followCurrency(ctx, e, after.Currency); err != nil {
			return err
		}
	}
	if after.Currency != before.Currency || after.PaymentURL != before.PaymentURL {
		e.invalidate(routeEveryone)
	}
	if after.Price != before.Price {
		u.warn("holds_keep_amounts", e.rush.Counts.Held, "Holds that keep the amount which they were made with")
	}
	e.pricesChanged = true
	return nil
}

// followCurrency keeps the plates' own prices as numbers, with the new currency's decimals.
func (u *Updated) followCurrency(ctx context.Context, e *editor, currency money.Currency) error {
	id, before := e.rush.ID, e.rush.Currency
	// A currency that was left out may be named later.
	if before != "" || before.Decimals() != currency.Decimals() {
		inUse, err := store.Value[bool](e.Tx.Row(ctx, `SELECT EXISTS (SELECT 1 FROM rush_holds WHERE rush = $1 AND amount <> '')`, id))
		if err != nil {
			return err
		}
		if inUse {
			return ErrCurrencyFixed
		}
	}
	plates, err := store.All(ctx, e.Tx, scanPlate, selectPlates+` AND price <> ''`, id)
	if err != nil {
		return err
	}
	for i, p := range plates {
		var fits bool
		if plates[i].price, fits = currency.Restate(p.price); !fits {
			return fault.InvalidField("currency", "has too few decimals for %s, the price of %s", p.price, p.label)
		}
	}
	if before != "" {
		u.warn("prices_not_converted", int64(len(plates)), "Plates whose price is the same number in the new currency")
	}
	if err := storePlates(ctx, e.Tx, id, plates); err != nil {
		return err
	}
	return e.reloadPrices(ctx)
}

// ownPrices selects the prices that released plates have of their own.
const ownPrices = `SELECT id, price FROM rush_plates WHERE rush = $1 AND id IS NOT NULL AND price <> ''`

func (e *editor) reloadPrices(ctx context.Context) error {
	e.Patch.Delete(keyPrices)
	return loadHash(ctx, e.Tx, e.Patch, keyPrices, "priced", ownPrices, e.rush.ID)
}

// appendPrices follows the release of plates.
func (e *editor) appendPrices(plates []plateRow) {
	var priced int64
	for _, p := range plates {
		if p.price != "" {
			e.Patch.HSet(keyPrices, p.id, string(p.price))
			priced++
		}
	}
	e.Patch.HIncrBy(keyRush, "priced", priced)
}

// patchPrice follows a change of one released plate's own price.
func (e *editor) patchPrice(before, after plateRow) {
	if before.price != "" {
		e.Patch.HDel(keyPrices, before.id)
		e.Patch.HIncrBy(keyRush, "priced", -1)
	}
	e.appendPrices([]plateRow{after})
}
