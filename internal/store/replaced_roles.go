package store

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// A rank is a user's role and scope, as their row has them. A scope is a duty and then events, as in "review,rush:1".
type rank struct{ role, scope string }

// within gives what both ranks allow.
func (r rank) within(other rank) rank {
	member := rank{role: "member"}
	switch {
	case r.role == "member" || other.role == "member":
		return member
	case r.role == "admin":
		return other
	case other.role == "admin":
		return r
	}
	ours, theirs := strings.Split(r.scope, ","), strings.Split(other.scope, ",")
	duty, events := cmp.Or(ours[0], theirs[0]), ours[1:]
	if theirs[0] != "" && theirs[0] != duty {
		return member
	}
	if len(events) == 0 {
		events = theirs[1:]
	} else if len(theirs) > 1 {
		if events = slices.DeleteFunc(events, func(event string) bool { return !slices.Contains(theirs[1:], event) }); len(events) == 0 {
			return member
		}
	}
	return rank{r.role, strings.Join(append([]string{duty}, events...), ",")}
}

// carryRank leaves a user only what both databases give them.
func (r *replaced) carryRank(ctx context.Context, tx *Tx, id int64) (int64, error) {
	var old rank
	user := r.users[id]
	if err := tx.Row(ctx, `SELECT role, scope FROM users`+sameUser, id, user.createdAt).Scan(&old.role, &old.scope); err != nil {
		return 0, OrMissing(err, nil)
	}
	lower := old.within(user.rank)
	if lower == old {
		return 0, nil
	}
	return tx.Exec(ctx, `UPDATE users SET role = $2, scope = $3 WHERE id = $1`, id, lower.role, lower.scope)
}
