package participant

import (
	"context"
	_ "embed" // for Lua
	"encoding/json"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// Bounds of the limit by address.
const (
	MaxPerAddress      = 1_000_000
	MaxAddressRules    = 10_000
	MaxAddressesAtOnce = 1000
)

// Refusals of the limit by address. A blocked address gets the same one as a full one.
var (
	ErrAddressLimit = fault.Forbidden("address_limit",
		"Too many people are taking part from this network. Use mobile data, or ask the organiser to allow this network.")
	ErrTooManyRules = fault.Conflict("too_many_rules", "This event has as many address rules as it may. Remove some first.")
)

// KindAddressRules is the kind of the edit whose data is a RuleChange.
const KindAddressRules = "address_rules_changed"

const addressRulesKey = "address_rules" // hash: address → its rule

//go:embed addresses.lua
var addressLua string

// CheckPerAddress refuses a wrong value of the setting.
func CheckPerAddress(people int64) error {
	if people < 0 || people > MaxPerAddress {
		return fault.InvalidField("per_address", "must be from 0, for no limit, to %d", MaxPerAddress)
	}
	return nil
}

// An AddressRule is what an operator has decided about an address.
type AddressRule string

// The rules.
const (
	NoRule AddressRule = ""
	Allow  AddressRule = "allow"
	Block  AddressRule = "block"
)

// MarshalJSON gives null for NoRule.
func (r AddressRule) MarshalJSON() ([]byte, error) {
	if r == NoRule {
		return []byte("null"), nil
	}
	return json.Marshal(string(r))
}

// A RuleChange gives some addresses a rule, or takes theirs away. Addresses are keyed hashes.
type RuleChange struct {
	Addresses []string    `json:"addresses"`
	Rule      AddressRule `json:"rule"`
	// Venue makes a rule only where there is none, and only for what comes afterwards.
	Venue  bool   `json:"venue,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// AllowVenue is the change that takes an address for the venue.
func AllowVenue(address string) RuleChange {
	return RuleChange{Addresses: []string{address}, Rule: Allow, Venue: true}
}

// Check tidies the change, and refuses one that is wrong.
func (c *RuleChange) Check() (err error) {
	c.Addresses = slices.Compact(slices.Sorted(slices.Values(c.Addresses)))
	switch {
	case len(c.Addresses) == 0 || len(c.Addresses) > MaxAddressesAtOnce:
		return fault.InvalidField("addresses", "must list 1 to %d addresses", MaxAddressesAtOnce)
	case c.Rule != NoRule && c.Rule != Allow && c.Rule != Block:
		return fault.InvalidField("rule", "must be allow or block")
	}
	c.Reason, err = event.CleanReason(c.Reason)
	return err
}

// Save stores the change, and patches the rules in Redis. A venue's rule holds for what is numbered after latest.
func (c RuleChange) Save(ctx context.Context, edit *ledger.Edit, p ledger.Partition, latest int64) error {
	var err error
	if c.Rule == NoRule {
		_, err = edit.Tx.Exec(ctx, `DELETE FROM address_rules WHERE kind = $1 AND event = $2 AND address = ANY($3)`, p.Kind(), p.Number(), c.Addresses)
	} else {
		err = c.insert(ctx, edit.Tx, p, latest)
	}
	if err != nil {
		return err
	}
	rules, err := store.Value[int64](edit.Tx.Row(ctx, `SELECT count(*) FROM address_rules WHERE kind = $1 AND event = $2`, p.Kind(), p.Number()))
	if err != nil {
		return err
	}
	if rules > MaxAddressRules && c.Rule != NoRule {
		return ErrTooManyRules
	}
	for _, address := range c.Addresses {
		edit.Patch.HDel(addressRulesKey, address)
	}
	return edit.Patch.HSetRows(ctx, edit.Tx, addressRulesKey, selectRules+` AND address = ANY($3)`, p.Kind(), p.Number(), c.Addresses)
}

func (c RuleChange) insert(ctx context.Context, tx *store.Tx, p ledger.Partition, latest int64) error {
	rows := store.Rows{
		Table: "address_rules", Columns: []string{"kind", "event", "address", "rule", "venue", "since"},
		OnConflict: `ON CONFLICT (kind, event, address) DO UPDATE SET rule = excluded.rule, venue = FALSE, since = 0`,
	}
	var since int64
	if c.Venue {
		rows.OnConflict, since = `ON CONFLICT DO NOTHING`, latest
	}
	for _, address := range c.Addresses {
		rows.Add(p.Kind(), p.Number(), address, string(c.Rule), c.Venue, since)
	}
	return tx.Insert(ctx, &rows)
}

const selectRules = `SELECT address, rule FROM address_rules WHERE kind = $1 AND event = $2`

// AddressRule reads one address's rule.
func (l *Lists) AddressRule(ctx context.Context, id int64, address string) (rule AddressRule, err error) {
	if err := l.checkExists(ctx, id); err != nil {
		return NoRule, err
	}
	err = l.db.Row(ctx, selectRules+` AND address = $3`, l.kind.Name, id, address).Scan(&address, &rule)
	return rule, store.OrMissing(err, nil)
}

// A Transition is the arguments of take_venue. Venue is the operator's address, unless that may be a proxy's.
type Transition struct {
	Action event.Action `json:"action"`
	Venue  string       `json:"venue,omitempty"`
}

// ApplyVenue stores the rule that take_venue made, if a change of state has one, and gives the new state.
func ApplyVenue(ctx context.Context, tx *store.Tx, p ledger.Partition, entry ledger.Entry) (event.State, error) {
	change, err := ledger.Decode[event.Change](entry)
	if err == nil && change.Venue != "" {
		err = AllowVenue(change.Venue).insert(ctx, tx, p, 0)
	}
	return change.State, err
}

// CopyAddressRules gives a new event another's rules.
func CopyAddressRules(ctx context.Context, tx *store.Tx, from, to ledger.Partition) error {
	_, err := tx.Exec(ctx, `INSERT INTO address_rules (kind, event, address, rule, venue, since)
		SELECT kind, CAST($3 AS BIGINT), address, rule, venue, 0 FROM address_rules WHERE kind = $1 AND event = $2`,
		from.Kind(), from.Number(), to.Number())
	return err
}

// LimitsByAddress reports whether per_address applies: it does where an identity costs nothing.
func (a Admission) LimitsByAddress() bool {
	return a.Who == Guests || a.Who == Accounts || a.Who == Email && a.EmailDomains == ""
}
