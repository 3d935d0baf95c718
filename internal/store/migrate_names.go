package store

import (
	"context"
	"encoding/json"
	"fmt"
)

// storeNamesOnce takes people's names and roster ids out of posts, reports, entries, audit columns and
// waiting webhooks, and leaves their opaque ids.
func storeNamesOnce(ctx context.Context, tx *Tx) error {
	statements := []boundStatement{statement(`ALTER TABLE posts DROP COLUMN username`), statement(`ALTER TABLE reports DROP COLUMN username`)}
	for table, column := range map[string]string{"entries": "actor", "voids": "actor", "rush_events": "actor", "rush_holds": "reviewer"} {
		statements = append(statements, statement(fmt.Sprintf(
			`UPDATE %[1]s SET %[2]s = 'user:' || users.id FROM users WHERE %[1]s.%[2]s <> '' AND users.username = %[1]s.%[2]s`, table, column)))
	}
	if err := execAll(ctx, tx, statements...); err != nil {
		return err
	}
	ids, err := readOpaqueIDs(ctx, tx)
	if err != nil {
		return err
	}
	for pattern, condition := range map[string]string{
		"accounts":  `data LIKE '%"username"%'`,
		"feed":      `data LIKE '%"username"%'`,
		"contest:%": `kind = 'voted' AND data LIKE '%"name"%' OR kind IN ('ballots_voided', 'void_undone')`,
		"rush:%":    `data LIKE '%"person"%' OR data LIKE '%"caller"%'`,
	} {
		err := rewriteEntries(ctx, tx, pattern, condition, func(part, kind, data string, _ bool) (string, error) {
			if part == "accounts" || part == "feed" {
				return ids.replace(part, data, "username", "folded")
			}
			return ids.replace(part, data, "name")
		})
		if err != nil {
			return err
		}
	}
	return ids.replaceInWebhooks(ctx, tx)
}

// opaqueIDs are what stands for a username, and for a roster's own id.
type opaqueIDs struct {
	users   map[string]string
	listed  map[eventKey]string
	rosters map[string]bool
}

func readOpaqueIDs(ctx context.Context, tx *Tx) (ids opaqueIDs, err error) {
	if ids.users, err = Map[string, string](ctx, tx, `SELECT username, 'user:' || id FROM users`); err != nil {
		return ids, err
	}
	if ids.listed, err = MapInto(ctx, tx, `SELECT part, person, 'roster:' || number FROM roster`, byEvent); err != nil {
		return ids, err
	}
	ids.rosters, err = Map[string, bool](ctx, tx, `SELECT 'rush:' || id, entry = 'roster' FROM rushes`)
	return ids, err
}

// replace puts ids in an object, and drops some of its fields.
func (ids opaqueIDs) replace(part, object string, dropped ...string) (string, error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(object), &fields); err != nil {
		return "", err
	}
	for _, name := range dropped {
		delete(fields, name)
	}
	for name, value := range fields {
		var text string
		if json.Unmarshal(value, &text) != nil {
			continue
		}
		switch {
		case (name == "by" || name == "actor") && ids.users[text] != "":
			text = ids.users[text]
		case name == "person" && (ids.rosters[part] || fields["caller"] != nil): // a pass may be from before a change of entry
			text = ids.listed[eventKey{part, text}]
		default:
			continue
		}
		fields[name], _ = json.Marshal(text) // text always encodes
	}
	replaced, err := json.Marshal(fields)
	return string(replaced), err
}

func (ids opaqueIDs) replaceInWebhooks(ctx context.Context, tx *Tx) error {
	updates, err := All(ctx, tx, func(row Row) (boundStatement, error) {
		var part, body string
		var id int64
		if err := row.Scan(&part, &id, &body); err != nil {
			return boundStatement{}, err
		}
		body, err := ids.replace(part, body, "name")
		return statement(`UPDATE outbox_messages SET body = $3 WHERE part = $1 AND channel = 'webhook' AND id = $2`, part, id, body), err
	}, `SELECT part, id, body FROM outbox_messages`)
	if err != nil {
		return err
	}
	return execAll(ctx, tx, updates...)
}
