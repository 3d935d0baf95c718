package rush

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// By default an address may have this many people, or one for so many plates if that is more.
const (
	leastPerAddress = 5
	platesPerPerson = 100
)

// An AddressLimit is how many people at one address may take part at once, or 0 for any number.
// Its JSON is that number. Decoding null asks for the default, which follows the number of plates.
type AddressLimit struct {
	People    int64
	IsDefault bool
}

var defaultAddressLimit = AddressLimit{People: leastPerAddress, IsDefault: true}

// MarshalJSON implements json.Marshaler.
func (l AddressLimit) MarshalJSON() ([]byte, error) { return json.Marshal(l.People) }

// UnmarshalJSON implements json.Unmarshaler.
func (l *AddressLimit) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		*l = defaultAddressLimit
		return nil
	}
	*l = AddressLimit{}
	if json.Unmarshal(data, &l.People) != nil {
		return participant.CheckPerAddress(-1)
	}
	return nil
}

// stored is the limit as SQL and Redis have it, where the default is -1.
func (l AddressLimit) stored() int64 {
	if l.IsDefault {
		return -1
	}
	return l.People
}

// Value implements driver.Valuer.
func (l AddressLimit) Value() (driver.Value, error) { return l.stored(), nil }

// Scan implements sql.Scanner, for a BIGINT.
func (l *AddressLimit) Scan(stored any) error {
	var people sql.NullInt64
	err := people.Scan(stored)
	l.People = people.Int64
	return err
}

// resolve turns a limit that was scanned into People into the one for so many plates, as address_limit does in Lua.
func (l *AddressLimit) resolve(plates int64) {
	if l.People < 0 {
		*l = AddressLimit{People: max(leastPerAddress, plates/platesPerPerson), IsDefault: true}
	}
}

// addressLimit is the limit that is in force.
func (s *Settings) addressLimit() AddressLimit {
	if !s.admission().LimitsByAddress() {
		return AddressLimit{}
	}
	return s.PerAddress
}

// stakes are the ways to take up one of an address's places. Each selects the people of the rush $1 who do.
var stakes = []struct{ name, people string }{
	{"holds", `SELECT person FROM rush_holds WHERE rush = $1 AND ` + hasPlate},
	{"waits", `SELECT person FROM rush_waits WHERE rush = $1`},
	// From the freeze until the deal has ended, nobody else can take a place.
	{"tickets", `SELECT person FROM rush_tickets WHERE rush = $1 AND status = 'entered' AND (SELECT lottery_phase FROM rushes WHERE id = $1) = 'tickets'`},
}

// withStake ends a query with the addresses of the people of the rush $1 who have any stake.
func withStake() string {
	var people []string
	for _, stake := range stakes {
		people = append(people, stake.people)
	}
	return ` FROM rush_addresses WHERE rush = $1 AND person IN (` + strings.Join(people, ` UNION ALL `) + `)`
}

// addressWrites gather the addresses that a group's entries give people.
type addressWrites map[string]arrival

type arrival struct {
	address string
	at      int64
}

// add takes what note_address returned, which is empty unless the address is new.
func (w addressWrites) add(entry ledger.Entry, person, address string) {
	if address != "" {
		w[person] = arrival{address, entry.At.UnixMilli()}
	}
}

func (w addressWrites) save(ctx context.Context, tx *store.Tx, id int64) error {
	rows := store.Upsert("rush_addresses", "rush, person", "address, at")
	for person, arrival := range w {
		rows.Add(id, person, arrival.address, arrival.at)
	}
	return tx.Insert(ctx, rows)
}

// countAtAddresses is for holds that an edit has brought back to life.
func (e *editor) countAtAddresses(ctx context.Context, holds []int64) error {
	return e.Tx.Each(ctx, func(row store.Row) error {
		address, err := store.Value[string](row)
		e.Patch.HIncrBy(keyAddressCounts+"holds", address, 1)
		return err
	}, `SELECT address FROM rush_holds h JOIN rush_addresses a ON a.rush = h.rush AND a.person = h.person
		WHERE h.rush = $1 AND h.id = ANY($2)`, e.rush.ID, append([]int64{}, holds...))
}

// uncountAtAddress is for a person whose live hold an edit is about to end.
func (e *editor) uncountAtAddress(ctx context.Context, person string) error {
	return e.Tx.Each(ctx, func(row store.Row) error {
		var address string
		var holders int64
		if err := row.Scan(&address, &holders); err != nil {
			return err
		}
		if holders == 1 {
			e.Patch.HDel(keyAddressCounts+"holds", address)
		} else {
			e.Patch.HIncrBy(keyAddressCounts+"holds", address, -1)
		}
		return nil
	}, `SELECT address, count(*) FROM rush_addresses WHERE rush = $1 AND person IN (`+stakes[0].people+`)
		AND address = (SELECT address FROM rush_addresses WHERE rush = $1 AND person = $2) GROUP BY address`, e.rush.ID, person)
}

func (r *restorer) addresses(ctx context.Context) error {
	queries := map[string]string{keyAddresses: `SELECT person, address FROM rush_addresses WHERE rush = $1`}
	for _, stake := range stakes {
		queries[keyAddressCounts+stake.name] = `SELECT address, count(*) FROM rush_addresses WHERE rush = $1 AND person IN (` + stake.people + `) GROUP BY address`
	}
	for key, query := range queries {
		r.load.HSet(key, "loaded", "yes")
		if err := r.load.HSetRows(ctx, r.tx, key, query, r.ID); err != nil {
			return err
		}
	}
	return nil
}

// ChangeAddressRules gives addresses a rule or takes it away. Holds and sales stay as they are.
func (s *Service) ChangeAddressRules(ctx context.Context, request ledger.Request, id int64, change participant.RuleChange) (participant.RuleChange, error) {
	if err := change.Check(); err != nil {
		return change, err
	}
	return event.Result[participant.RuleChange](s.edit(ctx, request, id, participant.KindAddressRules, func(e *editor) (any, error) {
		return change, change.Save(ctx, e.Edit, Partition(id), 0)
	}))
}

// Addresses lists where the people who have a stake came from, and the addresses that have a rule.
func (s *Service) Addresses(ctx context.Context, id int64, filter participant.AddressFilter, page event.Page) (participant.AddressList, error) {
	return event.Snapshot(ctx, s.db, id, readRush, func(tx *store.Tx, r rushRow) (participant.AddressList, error) {
		return participant.ListAddresses(ctx, tx, Partition(id), filter, page, participant.AddressSource{
			Counts: participant.Query{
				SQL:  `SELECT address, count(*) AS people, 0 AS provisional, CAST($2 AS BIGINT) BETWEEN 1 AND count(*) AS is_full` + withStake() + ` GROUP BY address`,
				Args: []any{id, r.addressLimit().People},
			},
			Arrivals: func(addresses []string) participant.Query {
				return participant.Query{SQL: `SELECT address, at` + withStake() + ` AND address = ANY($2)`, Args: []any{id, addresses}}
			},
			Choices: func(addresses []string) participant.Query {
				return participant.Query{SQL: `SELECT address, label, 1 FROM rush_addresses a
					JOIN rush_holds h ON h.rush = a.rush AND h.person = a.person AND h.` + hasPlate + `
					JOIN rush_plates p ON p.rush = h.rush AND p.id = h.plate
					WHERE a.rush = $1 AND address = ANY($2) ORDER BY h.id`, Args: []any{id, addresses}}
			},
		})
	})
}
