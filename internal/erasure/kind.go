package erasure

import (
	"context"
	"slices"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// People stands, in a Change of a Kind's Details, for the test of a person's id: "person " + People.
const People = "{people}"

// A Kind says where a kind of event keeps what it knows of people. In each condition, $1 is an event's id.
type Kind struct {
	event.Tables
	Lists *participant.Lists
	// Acts are the columns that name whoever took part.
	Acts []Column
	// Mentions are the other columns with a participant's id, and Documents those with JSON that may have one.
	Mentions, Documents []Column
	// Details removes what some people wrote, or what was written about them.
	Details []store.Change
	// Links removes, when everyone is erased, what else could tell who they were.
	Links []store.Change
	// Things is the Act whose rows entries name by id, in one of the ThingFields, without naming their person.
	Things      Column
	ThingFields []string
	// TextField, if set, is where entries and webhooks quote such a row. It goes as a reason does.
	TextField string
	// Causes are the reasons that Hubbub gives, which no operator typed.
	Causes []string

	// Finished reports whether nothing can happen in the event any more, unless it is reopened.
	Finished func(ctx context.Context, tx *store.Tx, p ledger.Partition) (bool, error)
	// Withdraw, if set, removes what some people have in an event that Redis or viewers have too.
	// On a database that is set aside, Withdrawn stands in for it.
	Withdraw  func(ctx context.Context, id int64, people []string) error
	Withdrawn []store.Change
	// EraseSubmission is set for a kind that takes submissions.
	EraseSubmission func(ctx context.Context, request ledger.Request, id, submission int64) error
	// Export gives what an event holds on a caller, and which the caller may see.
	Export func(ctx context.Context, id int64, caller participant.Caller) (any, error)
}

// A Column is in a table of events' rows.
type Column struct {
	Table, Name string
	// Event is the column with the event's id, or "part" for the one with its partition's name.
	Event string
	// Where, if set, narrows it to the rows that an index covers.
	Where string
}

// in selects the column's rows in the events that a list of ids, or a query for them, gives.
func (c Column) in(k Kind, events string) string {
	if c.Event == "part" {
		events = `SELECT ` + k.PartSQL("id") + ` FROM (` + events + `) AS events`
	}
	condition := c.Event + ` IN (` + events + `)`
	if c.Where != "" {
		condition += ` AND ` + c.Where
	}
	return condition
}

// inOne selects them in the event $1.
func (c Column) inOne(k Kind) string { return c.in(k, `SELECT CAST($1 AS BIGINT) AS id`) }

// acts has the kind's own, and the passes of those who showed a code.
func (k Kind) acts() []Column {
	return append(slices.Clip(k.Acts), Column{Table: "passes", Name: "caller", Event: "part"})
}

func (k Kind) documents() []Column {
	return append(slices.Clip(k.Documents), Column{Table: "entries", Name: "data", Event: "part"}, Column{Table: "outbox_messages", Name: "body", Event: "part"})
}

func (k Kind) details() []store.Change {
	return append(slices.Clip(k.Details), store.Change{Table: "outbox_mails", Where: `part = ` + k.PartSQL("$1") + ` AND person ` + People})
}

// Covers reports whether an erasure of everyone changes a column, or removes its rows.
func (k Kind) Covers(table, column string) bool {
	named := func(c Column) bool { return c.Table == table && c.Name == column }
	changed := func(c store.Change) bool {
		return c.Table == table && (c.Set == "" || strings.Contains(" "+c.Set, " "+column+" = "))
	}
	return slices.ContainsFunc(slices.Concat(k.Acts, k.Mentions, k.documents()), named) ||
		slices.ContainsFunc(slices.Concat(k.details(), k.links()), changed)
}

// eventsOf gives, for each event in which any of some people took part, those who did.
func (k Kind) eventsOf(ctx context.Context, q store.Querier, people []string) (map[int64][]string, error) {
	found := map[int64][]string{}
	for _, c := range k.acts() {
		err := q.Each(ctx, func(row store.Row) error {
			var where, person string
			err := row.Scan(&where, &person)
			id := ledger.Partition(k.Name + ":" + strings.TrimPrefix(where, k.Name+":")).Number()
			found[id] = append(found[id], person)
			return err
		}, `SELECT DISTINCT CAST(`+c.Event+` AS TEXT), `+c.Name+` FROM `+c.Table+` WHERE `+c.in(k, `SELECT id FROM `+k.Table)+` AND `+c.Name+` = ANY($1)`, people)
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// isUser tests a column of opaque ids.
func isUser(column string) string { return column + ` LIKE '` + participant.UserPrefix + `%'` }

// usersOf lists the users who took part in an event.
func (k Kind) usersOf(ctx context.Context, q store.Querier, id int64) ([]string, error) {
	var queries []string
	for _, c := range k.acts() {
		queries = append(queries, `SELECT `+c.Name+` FROM `+c.Table+` WHERE `+c.inOne(k)+` AND `+isUser(c.Name))
	}
	return store.All(ctx, q, store.Value[string], strings.Join(queries, ` UNION `), id)
}
