package participant

import (
	"context"
	"strconv"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/search"
	"hubbub/internal/store"
)

// Refusals of an operator who works on a roster.
var (
	ErrUnknownPerson = fault.NotFound("unknown_person", "Nobody on the roster has this id.")
	ErrTooManyPeople = fault.TooLarge("too_many_people", "A roster cannot have that many people.")
	ErrNotDraft      = fault.Conflict("not_draft", "This can be done only while the event is a draft.")
)

// A RosterPerson may take part once they show their code. Their row is the only place that has their
// id, name and mailbox.
type RosterPerson struct {
	// Person is the organiser's own id for them, such as a staff number.
	Person string `json:"person"`
	Name   string `json:"name"`
	Email  string `json:"email"`
	Code   string `json:"code"`
	Struck bool   `json:"struck"`
	// Entered means that some browser acts as them, and Used that they have taken part.
	Entered bool `json:"entered"`
	Used    bool `json:"used"`

	number int64
}

// id is what their acts carry.
func (p RosterPerson) id() string { return idOf(RosterPrefix, p.number) }

const (
	rosterID      = `'` + RosterPrefix + `' || roster.number`
	listedColumns = `person, name, email, code, struck, number`
	selectListed  = `SELECT ` + listedColumns + ` FROM roster WHERE part = $1`
)

func (p *RosterPerson) targets() []any {
	return []any{&p.Person, &p.Name, &p.Email, &p.Code, &p.Struck, &p.number}
}

func scanListed(row store.Row) (p RosterPerson, err error) {
	err = row.Scan(p.targets()...)
	return p, err
}

// inRoster follows a select list. Its arguments are the event's part and its id.
const inRoster = ` FROM roster WHERE part = $1 AND CAST($2 AS BIGINT) > 0`

func (l *Lists) selectShown() string {
	return `SELECT ` + listedColumns + `, EXISTS (SELECT 1 FROM passes WHERE part = $1 AND passes.person = ` + rosterID + `), ` +
		l.host.TookPartSQL(rosterID) + inRoster
}

func scanShown(row store.Row) (p RosterPerson, err error) {
	err = row.Scan(append(p.targets(), &p.Entered, &p.Used)...)
	return p, err
}

// A RosterSearch selects people by words from their ids, names and mailboxes.
type RosterSearch struct {
	Typed string
	// Struck selects those who were struck off, in place of the rest.
	Struck bool
}

// Roster gives a page of the people whom a search finds, and how many they are.
func (l *Lists) Roster(ctx context.Context, id int64, wanted RosterSearch, page event.Page) ([]RosterPerson, int, error) {
	if err := l.checkExists(ctx, id); err != nil {
		return nil, 0, err
	}
	matching, args := search.Parse(wanted.Typed).SQL("search", "", []any{l.part(id), id, wanted.Struck})
	matching = ` AND struck = $3 AND NOT erased AND ` + matching
	return event.ReadPage(ctx, l.db, page, scanShown, `SELECT count(*)`+inRoster+matching, l.selectShown()+matching+` ORDER BY number`, args...)
}

// An export reads this many rows at a time, and holds no connection while its reader is slow.
const exportPageSize = 2000

// EachPerson visits everyone on a roster, in its order.
func (l *Lists) EachPerson(ctx context.Context, id int64, visit func(RosterPerson) error) error {
	if err := l.checkExists(ctx, id); err != nil {
		return err
	}
	return event.EachInPages(func(last RosterPerson) ([]RosterPerson, error) {
		return store.All(ctx, l.db, scanShown, l.selectShown()+` AND NOT struck AND number > $3 ORDER BY number LIMIT $4`,
			l.part(id), id, last.number, exportPageSize)
	}, visit)
}

// ClearRoster empties a draft's roster.
func (l *Lists) ClearRoster(ctx context.Context, request ledger.Request, id int64) error {
	type cleared struct {
		Removed int `json:"removed"`
	}
	_, err := edit(ctx, l, request, id, kindRosterCleared, func(e editor) (done cleared, err error) {
		switch _, state, err := l.host.Admission(ctx, e.Tx, id); {
		case err != nil:
			return done, err
		case state != event.Draft:
			return done, ErrNotDraft
		}
		people, err := store.All(ctx, e.Tx, store.Value[string], `DELETE FROM roster WHERE part = $1 RETURNING '`+RosterPrefix+`' || number`, e.part)
		if err != nil {
			return done, err
		}
		return cleared{len(people)}, e.signOut(ctx, people)
	})
	return err
}

// Recipients are everyone on a roster who is not struck off, unless a field narrows that.
type Recipients struct {
	// Person is the organiser's own id of the only one.
	Person string `json:"person"`
	// OnlyAbsent leaves out those who have entered.
	OnlyAbsent bool `json:"only_absent"`
}

// Find gives the ids of those who have a mailbox, and counts the rest.
func (r Recipients) Find(ctx context.Context, q store.Querier, p ledger.Partition) (ids []string, withoutEmail int, err error) {
	err = q.Each(ctx, func(row store.Row) error {
		var id string
		var hasEmail bool
		err := row.Scan(&id, &hasEmail)
		if hasEmail {
			ids = append(ids, id)
		} else {
			withoutEmail++
		}
		return err
	}, `SELECT `+rosterID+`, email <> '' FROM roster WHERE part = $1 AND NOT struck AND (person = $2 OR $2 = '')
		AND NOT ($3 AND EXISTS (SELECT 1 FROM passes WHERE passes.part = $1 AND passes.person = `+rosterID+`))`,
		string(p), strings.TrimSpace(r.Person), r.OnlyAbsent)
	return ids, withoutEmail, err
}

// ReadRosterPerson reads whom an opaque id stands for, with their code, or gives store.ErrNoRows.
func ReadRosterPerson(ctx context.Context, q store.Querier, p ledger.Partition, id string) (RosterPerson, error) {
	number, _ := strconv.ParseInt(strings.TrimPrefix(id, RosterPrefix), 10, 64) // any other id finds nobody
	return scanListed(q.Row(ctx, selectListed+` AND number = $2`, string(p), number))
}
