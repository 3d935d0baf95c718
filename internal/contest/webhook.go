package contest

import (
	"context"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/outbox"
	"hubbub/internal/store"
)

// A webhook often ends in a chat, so it is told no more than the public may read: nothing of a voter or of
// single ballots, and no count that is hidden.

// maxResults bounds a message. The API has the rest of a longer ranking.
const maxResults = 1000

// announce tells the contest's webhook, if it has one, of "contest.WHAT", in the transaction that causes it.
func announce(ctx context.Context, tx *store.Tx, c Contest, what string, at time.Time, fields outbox.Fields) error {
	return outbox.WebhookOf(Partition(c.ID)).Announce(ctx, tx, "contest."+what, at, func() (_ outbox.Fields, err error) {
		fields["title"], fields["total"] = c.Title, c.counted()
		if what == "closed" || what == "revealed" {
			fields["results"], err = publicResults(ctx, tx, c)
			if !c.hidesResultsFrom(event.Public) {
				fields["provisional"] = c.provisional
			}
		}
		return fields, err
	})
}

// publicResults is nil while they are hidden.
func publicResults(ctx context.Context, tx *store.Tx, c Contest) ([]Candidate, error) {
	if c.hidesResultsFrom(event.Public) {
		return nil, nil
	}
	ranking, err := rankingOf(c.ID).add(`AND NOT disqualified ORDER BY place, number LIMIT ?`, maxResults).candidates(ctx, tx)
	return forPublic(ranking), err
}

// announceState tells of the state in which the contest now is, if that is a new one.
func announceState(ctx context.Context, tx *store.Tx, c Contest, previous event.State, at time.Time) error {
	what := c.State.Verb()
	if what == "" || c.State == previous {
		return nil
	}
	return announce(ctx, tx, c, what, at, outbox.Fields{"previous_state": previous})
}

// announceEdit tells of what an edit has changed. A new closing time, for one, may close the contest.
func (e *editor) announceEdit(ctx context.Context, before Contest, done any) error {
	now := time.Now()
	if void, isVoid := done.(Void); isVoid || e.voided != before.voided {
		what, fields := "voided", outbox.Fields{"ballots": e.voided - before.voided}
		if e.voided < before.voided || void.UndoneAt != 0 {
			what, fields["ballots"] = "void_undone", before.voided-e.voided
		}
		if isVoid {
			fields["void_id"], fields["reason"], fields["reset"] = void.ID, void.public().Reason, void.Reset
		}
		return announce(ctx, e.Tx, e.Contest, what, now, fields)
	}
	if before.State == event.Closed && before.hidesResultsFrom(event.Public) && !e.hidesResultsFrom(event.Public) {
		return announce(ctx, e.Tx, e.Contest, "revealed", now, outbox.Fields{})
	}
	return announceState(ctx, e.Tx, e.Contest, before.State, now)
}
