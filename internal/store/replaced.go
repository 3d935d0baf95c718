package store

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
)

// replaced is what a restore learns from the database that it replaces: the numbers that were used, and
// the access that was taken away.
type replaced struct {
	site    string
	numbers map[string]usages
	changes map[subject]auditLine
	// lastWrites has the time of each partition's newest entry.
	lastWrites map[string]int64

	users         map[int64]replacedUser
	revokedTokens map[string]bool // by hash
	signUpOpen    bool
	webhooks      map[string][2]string // address and secret, by partition
	listed        map[eventKey]listed
	passes        map[eventKey]string // the person, by caller
	erasures      erasures
	deleted       []string // partitions
}

type replacedUser struct {
	rank
	passwordHash string
	suspended    bool
	createdAt    int64
}

// A subject is one thing about access that entries change, such as one user's password.
type subject struct {
	what, part string
	id         int64 // of the user, if any
}

var subjectsOfKinds = map[string][]string{
	"password_changed": {"password"}, "role_changed": {"role"}, "recovered": {"role", "suspension"},
	"suspended": {"suspension"}, "restored": {"suspension"}, "signup_opened": {"signup"}, "signup_closed": {"signup"},
	"roster_imported": {"lists"}, "roster_person_changed": {"lists"}, "roster_person_struck": {"lists"},
	"code_cancelled": {"lists"}, "code_replaced": {"lists"},
	"webhook_set": {"webhook"}, "webhook_removed": {"webhook"}, "user_erased": {"erasure"},
}

// AccessKinds are the kinds of entry by which a restore learns what access was withdrawn.
func AccessKinds() []string { return slices.Collect(maps.Keys(subjectsOfKinds)) }

// lastChanges finds the newest entry about each subject.
func lastChanges(ctx context.Context, q Querier) (map[subject]auditLine, error) {
	changes := map[subject]auditLine{}
	return changes, q.Each(ctx, func(row Row) error {
		var line auditLine
		if err := row.Scan(&line.part, &line.kind, &line.at, &line.data, &line.actor); err != nil {
			return err
		}
		var about struct {
			ID int64 `json:"user_id"`
		}
		err := json.Unmarshal([]byte(line.data), &about)
		for _, what := range subjectsOfKinds[line.kind] {
			changes[subject{what, line.part, about.ID}] = line
		}
		return err
	}, `SELECT part, kind, at, data, actor FROM entries WHERE kind = ANY($1) ORDER BY part, seq`, AccessKinds())
}

const selectLastWrites = `SELECT name, at FROM partitions JOIN entries ON part = name AND entries.seq = partitions.seq`

func readReplaced(ctx context.Context, db *DB) (*replaced, error) {
	r := &replaced{numbers: map[string]usages{}}
	err := db.Row(ctx, `SELECT id, signup_open FROM site, account_settings`).Scan(&r.site, &r.signUpOpen)
	if err != nil {
		return nil, err
	}
	for _, counter := range counters {
		if r.numbers[counter.name], err = counter.usages(ctx, db); err != nil {
			return nil, err
		}
	}
	var errs [10]error
	var waiting []PastErasure
	r.changes, errs[0] = lastChanges(ctx, db)
	r.lastWrites, errs[1] = Map[string, int64](ctx, db, selectLastWrites)
	r.users, errs[2] = MapInto(ctx, db, `SELECT id, created_at, password_hash, role, scope, suspended FROM users`,
		func(id *int64, u *replacedUser) []any {
			return []any{id, &u.createdAt, &u.passwordHash, &u.role, &u.scope, &u.suspended}
		})
	r.revokedTokens, errs[3] = Map[string, bool](ctx, db, `SELECT hash, revoked FROM api_tokens WHERE revoked`)
	r.webhooks, errs[4] = MapInto(ctx, db, `SELECT part, address, secret FROM outbox_queues WHERE channel = 'webhook'`,
		func(part *string, w *[2]string) []any { return []any{part, &w[0], &w[1]} })
	r.listed, errs[5] = MapInto(ctx, db, selectListed, listedByEvent)
	r.passes, errs[6] = MapInto(ctx, db, selectPasses, byEvent)
	r.erasures, errs[7] = readErasures(ctx, db)
	r.deleted, errs[8] = readDeleted(ctx, db)
	waiting, errs[9] = db.ErasuresToRepeat(ctx) // if no server has run since the last restore
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	r.erasures.made = append(r.erasures.made, waiting...)
	return r, nil
}

// carryOver takes away again what was taken away after the backup. It grants no role and lifts no
// suspension, since a restore may be meant to undo just that. Each change brings its entry along, for the
// audit log, and so that another restore can tell which side is the newer.
func (r *replaced) carryOver(ctx context.Context, tx *Tx) error {
	known, err := lastChanges(ctx, tx)
	if err != nil {
		return err
	}
	lastWrites, err := Map[string, int64](ctx, tx, selectLastWrites)
	if err != nil {
		return err
	}
	oldestFirst := func(a, b subject) int { return cmp.Compare(r.changes[a].at, r.changes[b].at) }
	for _, s := range slices.SortedFunc(maps.Keys(r.changes), oldestFirst) {
		if r.changes[s].at <= known[s].at {
			continue
		}
		changed, err := r.carry(ctx, tx, s)
		if err == nil && changed > 0 {
			err = r.changes[s].append(ctx, tx)
		}
		if err != nil {
			return err
		}
	}
	if err := r.erasures.carry(ctx, tx); err != nil {
		return err
	}
	if err := r.keepPassesStillHeld(ctx, tx, lastWrites); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `UPDATE api_tokens SET revoked = TRUE WHERE hash = ANY($1)`, slices.AppendSeq([]string{}, maps.Keys(r.revokedTokens)))
	return err
}

const sameUser = ` WHERE id = $1 AND created_at = $2 AND erasure = ''`

// carry brings one subject up to date, and says how many rows that changed.
func (r *replaced) carry(ctx context.Context, tx *Tx, s subject) (int64, error) {
	const itsWebhook = ` WHERE part = $1 AND channel = 'webhook'`
	user := r.users[s.id]
	part := r.changes[s].part
	webhook, hasWebhook := r.webhooks[part]
	switch {
	case s.what == "password":
		return tx.Exec(ctx, `UPDATE users SET password_hash = $3`+sameUser, s.id, user.createdAt, user.passwordHash)
	case s.what == "role":
		return r.carryRank(ctx, tx, s.id)
	case s.what == "suspension" && user.suspended:
		return tx.Exec(ctx, `UPDATE users SET suspended = TRUE`+sameUser+` AND NOT suspended`, s.id, user.createdAt)
	case s.what == "erasure": // the server does the rest when it starts
		return tx.Exec(ctx, `UPDATE users SET erasure = 'pending', erased_at = $3, role = 'member', scope = '', username = '', search = '', subject = '',
			password_hash = '', folded = CASE provider WHEN '' THEN 'erased ' || id ELSE folded END`+sameUser, s.id, user.createdAt, r.changes[s].at)
	case s.what == "signup" && !r.signUpOpen:
		return tx.Exec(ctx, `UPDATE account_settings SET signup_open = FALSE WHERE signup_open`)
	case s.what == "webhook" && hasWebhook:
		return tx.Exec(ctx, `UPDATE outbox_queues SET address = $2, secret = $3`+itsWebhook, part, webhook[0], webhook[1])
	case s.what == "webhook":
		if _, err := tx.Exec(ctx, `DELETE FROM outbox_messages`+itsWebhook, part); err != nil {
			return 0, err
		}
		return tx.Exec(ctx, `DELETE FROM outbox_queues`+itsWebhook, part)
	case s.what == "lists":
		return r.carryLists(ctx, tx, s.part)
	default:
		return 0, nil
	}
}
