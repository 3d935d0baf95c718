package participant

import (
	"context"
	"encoding/json"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/keyed"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// Lists keeps the codes and rosters of one kind of event, and the passes of those who have shown a code.
// A kind's service embeds it. It is safe for concurrent use.
type Lists struct {
	kind   event.Kind
	host   Host
	ledger *ledger.Ledger
	db     *store.DB
	// erasedKey hashes the ids of people who were erased.
	erasedKey *keyed.Hash
}

// NewLists makes those of a kind.
func NewLists(l *ledger.Ledger, kind event.Kind, host Host) *Lists {
	return &Lists{kind: kind, host: host, ledger: l, db: l.Store().DB, erasedKey: keyed.New(l.Store().Secret("erased people"))}
}

// A Host is what Lists needs of a kind of event. Its domain also calls Restore and Passes.Save.
type Host interface {
	// Admission reads an event's, with its stored state, or refuses an unknown event.
	Admission(ctx context.Context, q store.Querier, id int64) (Admission, event.State, error)
	// Edit makes a change as one of the event's own edits, follows its Effects, and returns the entry's data.
	Edit(ctx context.Context, request ledger.Request, id int64, kind string, change Change) (json.RawMessage, error)
	// TookPartSQL is a condition: the person whose id an expression gives has acted in the event whose id is $2.
	TookPartSQL(person string) string
}

// A Change alters a list. What it returns goes in the audit log.
type Change func(*ledger.Edit, *Effects) (any, error)

// Effects are what a Change did to people, by their ids.
type Effects struct {
	// Callers have lost their pass, or now stand under another name.
	Callers []string
	// NewCode have a code that they have yet to show.
	NewCode []string
	// Struck have no way in any more, and Reinstated have one again.
	Struck, Reinstated []string
}

// The kinds of edit that Lists makes. An entry about a roster person has their id as person.
const (
	kindCodesIssued    = "codes_issued"
	kindCodeCancelled  = "code_cancelled"
	kindCodeReplaced   = "code_replaced"
	kindRosterImported = "roster_imported"
	kindRosterCleared  = "roster_cleared"
	kindPersonChanged  = "roster_person_changed"
	KindPersonStruck   = "roster_person_struck"
)

// IsEdit reports whether an entry's kind is one of those.
func IsEdit(kind string) bool {
	return slices.Contains([]string{
		kindCodesIssued, kindCodeCancelled, kindCodeReplaced, kindRosterImported, kindRosterCleared, kindPersonChanged, KindPersonStruck,
		store.KindPersonErased,
	}, kind)
}

// An editor is an edit of one event's lists.
type editor struct {
	*ledger.Edit
	*Effects
	part string
}

func edit[T any](ctx context.Context, l *Lists, request ledger.Request, id int64, kind string, change func(editor) (T, error)) (done T, err error) {
	data, err := l.host.Edit(ctx, request, id, kind, func(edit *ledger.Edit, effects *Effects) (any, error) {
		return change(editor{Edit: edit, Effects: effects, part: l.part(id)})
	})
	if err != nil {
		return done, event.UnlessUnchanged(err)
	}
	err = json.Unmarshal(data, &done)
	return done, err
}

// part is how the tables name an event.
func (l *Lists) part(id int64) string { return string(l.kind.Partition(id)) }

func (l *Lists) checkExists(ctx context.Context, id int64) error {
	_, _, err := l.host.Admission(ctx, l.db, id)
	return err
}

// Restore loads an event's codes, passes and address rules.
func Restore(ctx context.Context, tx *store.Tx, p ledger.Partition, load *ledger.Loader) error {
	for _, key := range []string{codesKey, passesKey, addressRulesKey} {
		load.HSet(key, "loaded", "yes")
	}
	if err := load.HSetRows(ctx, tx, codesKey, `SELECT code, number FROM codes WHERE part = $1 AND code IS NOT NULL`, string(p)); err != nil {
		return err
	}
	if err := load.HSetRows(ctx, tx, passesKey, `SELECT caller, person FROM passes WHERE part = $1`, string(p)); err != nil {
		return err
	}
	return load.HSetRows(ctx, tx, addressRulesKey, selectRules, p.Kind(), p.Number())
}

// Copy gives a new event another's codes and roster, so that what people were sent is good there too.
func Copy(ctx context.Context, tx *store.Tx, from, to ledger.Partition) error {
	if err := copyRows(ctx, tx, "codes", "number, code", "TRUE", from, to); err != nil {
		return err
	}
	return CopyRoster(ctx, tx, from, to)
}

// CopyRoster gives a new event another's roster, with its access codes. Those who were struck off stay so.
func CopyRoster(ctx context.Context, tx *store.Tx, from, to ledger.Partition) error {
	return copyRows(ctx, tx, "roster", "number, bare_id, person, name, email, code, struck, search", "NOT erased", from, to)
}

func copyRows(ctx context.Context, tx *store.Tx, table, columns, wanted string, from, to ledger.Partition) error {
	_, err := tx.Exec(ctx, `INSERT INTO `+table+` (part, `+columns+`) SELECT CAST($2 AS TEXT), `+columns+` FROM `+table+` WHERE part = $1 AND `+wanted,
		string(from), string(to))
	return err
}
