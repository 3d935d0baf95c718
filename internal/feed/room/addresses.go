package room

import (
	"context"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/feed/like"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// ChangeAddressRules gives addresses a rule or takes it away, which settles whether their likes count.
func (s *Service) ChangeAddressRules(ctx context.Context, request ledger.Request, id int64, change participant.RuleChange) (participant.RuleChange, error) {
	if err := change.Check(); err != nil {
		return change, err
	}
	return event.Result[participant.RuleChange](s.ledger.Edit(ctx, Partition(id), request, participant.KindAddressRules, func(e *ledger.Edit) (any, error) {
		if err := change.Save(ctx, e, Partition(id), 0); err != nil || change.Venue {
			return change, err
		}
		return change, recount(ctx, e, id, change)
	}))
}

// countsUnder says which likes count under each rule, as like.lua does.
var countsUnder = map[participant.AddressRule]string{participant.Allow: `TRUE`, participant.Block: `FALSE`, participant.NoRule: `(NOT over_limit)`}

func recount(ctx context.Context, e *ledger.Edit, id int64, change participant.RuleChange) error {
	counts := countsUnder[change.Rule]
	posts, err := store.All(ctx, e.Tx, store.Value[int64], `UPDATE likes SET counted = `+counts+`
		WHERE part = $1 AND address = ANY($2) AND counted <> `+counts+` RETURNING post_id`, string(Partition(id)), change.Addresses)
	if err != nil {
		return err
	}
	slices.Sort(posts)
	totals, err := like.Reload(ctx, e, Partition(id), slices.Compact(posts))
	for post, total := range totals {
		if err == nil {
			err = e.Tx.ExecOne(ctx, setLikes, post, total, id)
		}
	}
	return err
}

// Addresses lists where people have posted and liked from, and the addresses that have a rule.
func (s *Service) Addresses(ctx context.Context, id int64, filter participant.AddressFilter, page event.Page) (participant.AddressList, error) {
	part := string(Partition(id))
	return readSnapshot(ctx, s, id, event.Operators, func(tx *store.Tx, _ Room) (participant.AddressList, error) {
		return participant.ListAddresses(ctx, tx, Partition(id), filter, page, participant.AddressSource{
			Counts: participant.Query{Args: []any{id, part}, SQL: `SELECT came.address, people, coalesce(provisional, 0) AS provisional, FALSE AS is_full
				FROM (SELECT address, count(*) AS people FROM room_addresses WHERE room = $1 GROUP BY address) AS came
				LEFT JOIN (SELECT address, count(*) AS provisional FROM likes WHERE part = $2 AND NOT counted AND address NOT IN (
					SELECT address FROM address_rules WHERE kind = 'room' AND event = $1 AND rule = 'block') GROUP BY address) AS held
				ON held.address = came.address`},
			Arrivals: func(addresses []string) participant.Query {
				return participant.Query{SQL: `SELECT address, at FROM room_addresses WHERE room = $1 AND address = ANY($2)`, Args: []any{id, addresses}}
			},
			// A post that several at an address like gives no single person away.
			Choices: func(addresses []string) participant.Query {
				return participant.Query{Args: []any{id, part, addresses}, SQL: `SELECT chosen.address, substr(content, 1, 60), chosen.likes
					FROM (SELECT address, post_id, count(*) AS likes FROM likes WHERE part = $2 AND address = ANY($3) GROUP BY 1, 2 HAVING count(*) > 2) AS chosen
					JOIN room_posts ON room = $1 AND id = post_id AND state = 'shown' ORDER BY chosen.likes DESC, id`}
			},
		})
	})
}
