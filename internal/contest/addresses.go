package contest

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

const defaultPerAddress = 20

// ErrTooFewToBlock keeps a block from giving away secret ballots.
var ErrTooFewToBlock = fault.Conflict("too_few_to_block",
	"Only a few people with a code or a login voted from that address. Blocking it would show how they voted.")

// addressLimit is the limit that is in force, or 0.
func (s *Settings) addressLimit() int64 {
	return either(s.admission().LimitsByAddress(), s.PerAddress, 0)
}

// rulesChanged is the entry of a change of rules.
type rulesChanged struct {
	participant.RuleChange
	// MovedBallots says that some ballot's status changed.
	MovedBallots bool `json:"moved_ballots"`
}

// ChangeAddressRules gives addresses a rule or takes it away, which settles the status of their ballots.
func (s *Service) ChangeAddressRules(ctx context.Context, request ledger.Request, id int64, change participant.RuleChange) (participant.RuleChange, error) {
	if err := change.Check(); err != nil {
		return change, err
	}
	done, err := edit(ctx, s, request, id, participant.KindAddressRules, func(e *editor) (done rulesChanged, err error) {
		done.RuleChange = change
		if change.Rule == participant.Block {
			if err := checkBlockable(ctx, e.Tx, id, change.Addresses); err != nil {
				return done, err
			}
		}
		save := func() error { return change.Save(ctx, e.Edit, Partition(id), e.lastBallot()) }
		if change.Venue {
			err = save()
		} else {
			var moved tally
			moved, err = e.changeStatus(ctx, Selection{addresses: change.Addresses}, save)
			done.MovedBallots = moved != tally{}
		}
		if !done.MovedBallots {
			e.keepVersion()
		}
		return done, err
	})
	return done.RuleChange, err
}

// checkBlockable refuses an address whose only ballots are a few known people's, all within the limit.
// Nothing suggests a script there, and the counts that fell would show their choices.
func checkBlockable(ctx context.Context, tx *store.Tx, contest int64, addresses []string) error {
	few, err := Selection{addresses: addresses, current: true}.of(contest, sql(`SELECT count(*) FROM (SELECT address`)).
		add(`GROUP BY address HAVING count(DISTINCT voter) < ? AND count(*) FILTER (WHERE over_limit OR `+byGuest+`) = 0) AS few`, minCrowd).count(ctx, tx)
	return either[error](few > 0, ErrTooFewToBlock, err)
}

// Addresses lists where ballots came from, and the addresses that have a rule.
func (s *Service) Addresses(ctx context.Context, id int64, filter participant.AddressFilter, page event.Page) (participant.AddressList, error) {
	return event.Snapshot(ctx, s.db, id, loadContest, func(tx *store.Tx, _ Contest) (participant.AddressList, error) {
		among, err := ballotsBehind(ctx, tx, id, filter)
		if err != nil {
			return participant.AddressList{}, err
		}
		counts := sql(`SELECT address, count(DISTINCT voter) AS people, count(*) FILTER (WHERE over_limit AND ` + isProvisional + `) AS provisional, FALSE AS is_full`)
		return participant.ListAddresses(ctx, tx, Partition(id), filter, page, participant.AddressSource{
			Counts: among.of(id, counts).add(`GROUP BY address`).shared(),
			Arrivals: func(addresses []string) participant.Query {
				return anonymousAt(id, addresses, sql(`SELECT address, min(at) AS at`)).add(`GROUP BY address, voter`).shared()
			},
			Choices: func(addresses []string) participant.Query {
				return anonymousAt(id, addresses, sql(`SELECT address, name, ballots FROM (SELECT address, candidate_id, count(*) AS ballots`)).
					add(`GROUP BY 1, 2) AS chosen JOIN candidates ON id = candidate_id ORDER BY ballots DESC, number`).shared()
			},
		})
	})
}

// ballotsBehind narrows the ballots to those of the addresses that a filter can list, so that a
// console that follows the waiting ones does not read every ballot.
func ballotsBehind(ctx context.Context, tx *store.Tx, contest int64, filter participant.AddressFilter) (among Selection, err error) {
	among.current = true
	var q query
	switch filter {
	case participant.WaitingAddresses:
		q = Selection{}.of(contest, sql(`SELECT DISTINCT address`)).add(`AND over_limit AND over_limit = TRUE AND ` + isProvisional)
	case participant.RuledAddresses:
		q = sql(`SELECT address FROM address_rules WHERE kind = 'contest' AND event = ?`, contest)
	default:
		return among, nil
	}
	among.addresses, err = columnOf[string](ctx, tx, q)
	return among, err
}

// anonymousAt ends the start of a query with those ballots of some addresses that give away nobody's
// choice: guests', and known people's where there are many.
func anonymousAt(contest int64, addresses []string, start query) query {
	at := Selection{addresses: addresses, current: true}
	return at.crowdedAddresses(contest, at.of(contest, start).add(`AND (`+byGuest+` OR address IN (`)).add(`))`)
}

func (q query) shared() participant.Query { return participant.Query{SQL: q.sql, Args: q.args} }

// restoreAddresses loads who has voted from each address on the latest day that anyone did.
func restoreAddresses(ctx context.Context, tx *store.Tx, c Contest, load *ledger.Loader) error {
	day, err := sql(`SELECT coalesce(max(address_day), 0) FROM ballots WHERE contest_id = ?`, c.ID).count(ctx, tx)
	if err != nil {
		return err
	}
	load.HSet(addressesKey, "day", day)
	const placed = ` FROM ballots WHERE contest_id = $1 AND address_day = $2 AND address_place > 0`
	err = load.HSetRows(ctx, tx, addressesKey, `SELECT address, max(address_place)`+placed+` GROUP BY address`, c.ID, day)
	if err != nil || !c.keepsCandidateSlots() {
		return err
	}
	return load.HSetRows(ctx, tx, addressesKey, `SELECT address || ' ' || voter, address_place`+placed, c.ID, day)
}
