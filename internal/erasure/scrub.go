package erasure

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/keyed"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// A scope is some of an event's people, or with none listed all of them.
type scope struct {
	Kind
	db     *store.DB
	id     int64
	people []string
}

func (s scope) has(person string) bool {
	return s.people == nil && person != "" || slices.Contains(s.people, person)
}

// bind puts the test of People in a condition, and gives its arguments.
func (s scope) bind(where string) (string, []any) {
	if s.people == nil || !strings.Contains(where, People) {
		return strings.ReplaceAll(where, People, `<> ''`), []any{s.id}
	}
	return strings.ReplaceAll(where, People, `= ANY($2)`), []any{s.id, s.people}
}

func (s scope) apply(ctx context.Context, changes []store.Change) error {
	for _, change := range changes {
		where, args := s.bind(change.Where)
		change.Where = where
		if err := change.Apply(ctx, s.db, args...); err != nil {
			return err
		}
	}
	return nil
}

// removeDetails takes out what the people wrote, and the reasons that operators gave about them.
func (s scope) removeDetails(ctx context.Context) error {
	things := map[string]bool{}
	if c := s.Things; c.Table != "" {
		where, args := s.bind(c.inOne(s.Kind) + ` AND ` + c.Name + ` ` + People)
		ids, err := store.All(ctx, s.db, store.Value[string], `SELECT CAST(id AS TEXT) FROM `+c.Table+` WHERE `+where, args...)
		if err != nil {
			return err
		}
		for _, id := range ids {
			things[id] = true
		}
	}
	if err := s.apply(ctx, s.details()); err != nil {
		return err
	}
	if err := s.dropField(ctx, "reason", things); err != nil || s.TextField == "" {
		return err
	}
	return s.dropField(ctx, s.TextField, things)
}

func (s scope) dropField(ctx context.Context, name string, things map[string]bool) error {
	return s.rewriteDocuments(ctx, `"`+name+`":`, func(fields object) bool {
		text, has := fields[name]
		if reason, isText := text.(string); isText && (reason == "" || slices.Contains(s.Causes, reason)) {
			return false
		}
		if !has || !s.isAbout(fields, things) {
			return false
		}
		delete(fields, name)
		return true
	})
}

type object = map[string]any

func (s scope) isAbout(fields object, things map[string]bool) bool {
	isThing := func(value any) bool {
		id, _ := value.(json.Number)
		return things[string(id)]
	}
	person, _ := fields["person"].(string)
	return s.has(person) || slices.ContainsFunc(s.ThingFields, func(name string) bool {
		many, _ := fields[name].([]any)
		return isThing(fields[name]) || slices.ContainsFunc(many, isThing)
	})
}

// rewriteDocuments lets edit change each JSON object that contains some text. It reports whether it did.
func (s scope) rewriteDocuments(ctx context.Context, containing string, edit func(object) bool) error {
	rewrite := func(text string) string {
		var fields object
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if decoder.Decode(&fields) != nil || !edit(fields) {
			return text
		}
		return string(event.Encode(fields))
	}
	for _, c := range s.documents() {
		where := c.inOne(s.Kind) + ` AND strpos(` + c.Name + `, $2) > 0`
		if err := (store.Rewrite{Table: c.Table, Column: c.Name, Where: where, Edit: rewrite}).Apply(ctx, s.db, s.id, containing); err != nil {
			return err
		}
	}
	return nil
}

func (k Kind) links() []store.Change {
	inEvent := `part = ` + k.PartSQL("$1")
	return append(slices.Clip(k.Links),
		store.Change{Table: "passes", Where: inEvent},
		store.Change{Table: "roster", Set: participant.EraseRosterSQL + `, bare_id = ''`, Where: inEvent + ` AND (NOT erased OR bare_id <> '')`})
}

// forgetEveryone leaves the counts and the sales, under ids that lead to nobody.
func (s scope) forgetEveryone(ctx context.Context, secret string) error {
	if err := ledger.PruneAll(ctx, s.db, s.Partition(s.id)); err != nil {
		return err
	}
	if err := s.removeDetails(ctx); err != nil {
		return err
	}
	if err := s.apply(ctx, s.links()); err != nil {
		return err
	}
	hash := keyed.New([]byte(secret))
	pseudonym := func(id string) string {
		if !strings.HasPrefix(id, participant.UserPrefix) {
			return id
		}
		sum := hash.Sum(id)
		return participant.ErasedPrefix + hex.EncodeToString(sum[:10])
	}
	for _, c := range slices.Concat(s.Acts, s.Mentions) {
		rewrite := store.Rewrite{Table: c.Table, Column: c.Name, Where: c.inOne(s.Kind) + ` AND ` + isUser(c.Name), Edit: pseudonym}
		if err := rewrite.Apply(ctx, s.db, s.id); err != nil {
			return err
		}
	}
	return s.rewriteDocuments(ctx, participant.UserPrefix, func(fields object) bool { return rename(fields, pseudonym) })
}

// staleRoutes is where an edit lists the people whose views it ended. No replay reaches it any more.
const staleRoutes = "stale"

// rename changes the ids in a document, but for those of operators, and reports whether there were any.
func rename(fields object, pseudonym func(string) string) (changed bool) {
	_, changed = fields[staleRoutes]
	delete(fields, staleRoutes)
	for name, value := range fields {
		switch value := value.(type) {
		case object:
			changed = rename(value, pseudonym) || changed
		case string:
			if slices.Contains([]string{"person", "caller", "voter", "author"}, name) && pseudonym(value) != value {
				fields[name], changed = pseudonym(value), true
			}
		}
	}
	return changed
}
