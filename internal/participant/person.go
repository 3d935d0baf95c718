package participant

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"hubbub/internal/ledger"
	"hubbub/internal/mail"
	"hubbub/internal/store"
)

// What a person does carries only an opaque id: one of these and a number, or a guest's.
// A code's and a roster person's are good within one event.
const (
	UserPrefix   = "user:"
	CodePrefix   = "code:"
	RosterPrefix = "roster:"
)

func idOf(prefix string, number int64) string { return prefix + strconv.FormatInt(number, 10) }

// UserID is a user's opaque id.
func UserID(number int64) string { return idOf(UserPrefix, number) }

// UserNumber is the reverse. Any other id gives 0, which is nobody's.
func UserNumber(id string) int64 {
	number, _ := strconv.ParseInt(strings.TrimPrefix(id, UserPrefix), 10, 64)
	return number
}

// A Person is what the one row behind an id says.
type Person struct {
	// Identifier is the organiser's own id of a roster person. Anyone else is known by their opaque id.
	Identifier string
	Name       string
	// Email is empty where no mailbox is known, and Language where theirs is not.
	Email    string
	Language mail.Language
}

// Find looks up those of an event's people whom some ids stand for. Every id is in the answer.
func Find(ctx context.Context, q store.Querier, p ledger.Partition, ids []string) (map[string]Person, error) {
	people, numbers := make(map[string]Person, len(ids)), map[string][]int64{}
	for _, id := range ids {
		kind, digits, _ := strings.Cut(id, ":")
		if number, err := strconv.ParseInt(digits, 10, 64); err == nil && people[id].Identifier == "" {
			numbers[kind+":"] = append(numbers[kind+":"], number)
		}
		people[id] = Person{Identifier: id}
	}
	read := func(prefix, query string, args ...any) error {
		if len(numbers[prefix]) == 0 {
			return nil
		}
		return q.Each(ctx, func(row store.Row) error {
			var number int64
			var found Person
			err := row.Scan(&number, &found.Identifier, &found.Name, &found.Email, &found.Language)
			people[idOf(prefix, number)] = found
			return err
		}, query, append([]any{numbers[prefix]}, args...)...)
	}
	err := read(UserPrefix, `SELECT id, '`+UserPrefix+`' || id, username, CASE provider WHEN 'email' THEN subject ELSE '' END, language
		FROM users WHERE id = ANY($1)`)
	if err != nil {
		return nil, err
	}
	return people, read(RosterPrefix, `SELECT number, person, name, email, '' FROM roster WHERE number = ANY($1) AND part = $2`, string(p))
}

// RosterName gives a roster person's name, and nothing for anyone else.
func RosterName(ctx context.Context, q store.Querier, p ledger.Partition, id string) (string, error) {
	if !strings.HasPrefix(id, RosterPrefix) {
		return "", nil
	}
	people, err := Find(ctx, q, p, []string{id})
	return people[id].Name, err
}

// Names gathers the places in an answer that hold ids, to fill them all in with one look.
type Names struct {
	ids   []string
	fills []func(Person)
}

// Person turns an id into its person's Identifier, and sets their name.
func (n *Names) Person(id, name *string) {
	n.add(*id, func(p Person) { *id, *name = p.Identifier, p.Name })
}

// Actor turns an operator's id into their name. What is no person's, such as a token's name, stays.
func (n *Names) Actor(actor *string) {
	n.add(*actor, func(p Person) {
		if p.Name != "" {
			*actor = p.Name
		}
	})
}

func (n *Names) add(id string, fill func(Person)) {
	n.ids, n.fills = append(n.ids, id), append(n.fills, fill)
}

// Fill looks them up in an event.
func (n *Names) Fill(ctx context.Context, q store.Querier, p ledger.Partition) error {
	people, err := Find(ctx, q, p, n.ids)
	if err != nil {
		return err
	}
	for i, fill := range n.fills {
		fill(people[n.ids[i]])
	}
	return nil
}

// JSON fills in a stored object, such as an entry's data or a webhook's body. Its person gains a name,
// its user_id a username, and its by and actor become names.
func (n *Names) JSON(object *json.RawMessage) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(*object, &fields) != nil {
		return // it is no object, so it names nobody
	}
	set := func(field, text string) {
		fields[field], _ = json.Marshal(text) // these always encode
		*object, _ = json.Marshal(fields)
	}
	for _, field := range []string{"person", "by", "actor"} {
		var id string
		if json.Unmarshal(fields[field], &id) != nil {
			continue
		}
		n.add(id, func(p Person) {
			if field == "person" {
				set(field, p.Identifier)
				set("name", p.Name)
			} else if p.Name != "" {
				set(field, p.Name)
			}
		})
	}
	if user := fields["user_id"]; user != nil {
		n.add(UserPrefix+string(user), func(p Person) { set("username", p.Name) })
	}
}

// NameEntries fills in the people of some of a partition's entries, for the audit log.
func NameEntries(ctx context.Context, q store.Querier, p ledger.Partition, entries []ledger.Entry) error {
	var names Names
	for i := range entries {
		names.Actor(&entries[i].Actor)
		names.JSON(&entries[i].Data)
	}
	return names.Fill(ctx, q, p)
}

// A PersonTable has at most one value for each person of an event. These are the names of the table and its columns.
type PersonTable struct{ Name, Event, Person, Value string }

// Save stores each person's value in one event, or removes their row if it is empty.
func (t PersonTable) Save(ctx context.Context, tx *store.Tx, event any, values map[string]string) error {
	rows := store.Upsert(t.Name, t.Event+", "+t.Person, t.Value)
	for person, value := range values {
		if value != "" {
			rows.Add(event, person, value)
		} else if _, err := tx.Exec(ctx, `DELETE FROM `+t.Name+` WHERE `+t.Event+` = $1 AND `+t.Person+` = $2`, event, person); err != nil {
			return err
		}
	}
	return tx.Insert(ctx, rows)
}
