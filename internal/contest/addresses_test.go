package contest_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

func (p *poll) rule(rule participant.AddressRule, addresses ...string) {
	testkit.Must(p.ChangeAddressRules(p.ctx, noKey, p.id, participant.RuleChange{Addresses: addresses, Rule: rule}))
}

// isProvisional casts a guest's ballot.
func (p *poll) isProvisional(address, name string, index int) bool {
	by := participant.Caller{ID: "guest:" + name, Address: address}
	return testkit.Must(p.Vote(p.ctx, noKey, p.id, contest.Vote{By: by, CandidateID: p.ids[index]})).Provisional
}

func (p *poll) undecided() contest.Undecided {
	return testkit.Must(p.Undecided(p.ctx, p.id, event.Operators))
}

func (p *poll) addresses(filter participant.AddressFilter) []participant.AddressReport {
	return testkit.Must(p.Addresses(p.ctx, p.id, filter, event.Page{Limit: 100})).Addresses
}

// A modelBallot is all that decides a ballot's status, but for its address's rule.
type modelBallot struct {
	address            string
	index, voids       int
	overLimit, settled bool // settled means that no venue came after it
}

func (b modelBallot) status(rule participant.AddressRule) contest.Status {
	switch {
	case b.voids > 0 || rule == participant.Block:
		return contest.Voided
	case b.overLimit && (rule != participant.Allow || !b.settled):
		return contest.Provisional
	default:
		return contest.Counted
	}
}

func TestCountsFollowRulesAndVoidsInAnyOrder(t *testing.T) {
	const limit, candidates = 2, 3
	eachPoll(t, candidates, atNoon(`{"per_address":2,"votes_per_voter":99,"votes_per_candidate":99}`), func(t *testing.T, p *poll) {
		random := rand.New(rand.NewPCG(16, 1))
		var ballots []modelBallot
		rules, voters, voids := map[string]participant.AddressRule{}, map[string][]string{}, map[int64]int{}
		settle := func(address string, settled bool) {
			for i := range ballots {
				if ballots[i].address == address {
					ballots[i].settled = settled
				}
			}
		}
		seen := map[contest.Status]bool{}
		for step := range 150 {
			address := fmt.Sprint("address", random.IntN(3))
			switch dice := random.IntN(20); {
			case dice < 11 || len(ballots) == 0:
				name, index := fmt.Sprint(random.IntN(6)), random.IntN(candidates)
				if !slices.Contains(voters[address], name) {
					voters[address] = append(voters[address], name)
				}
				b := modelBallot{address: address, index: index, overLimit: slices.Index(voters[address], name) >= limit, settled: true}
				ballots = append(ballots, b)
				testkit.Equal(t, fmt.Sprint("the answer at step ", step), p.isProvisional(address, name, index), b.status(rules[address]) != contest.Counted)
			case dice < 15:
				rules[address] = []participant.AddressRule{participant.Allow, participant.Block, participant.NoRule, participant.NoRule}[dice-11]
				p.rule(rules[address], address)
				settle(address, true)
			case dice < 17:
				testkit.Must(p.ChangeAddressRules(p.ctx, noKey, p.id, participant.AllowVenue(address)))
				if rules[address] == participant.NoRule {
					rules[address] = participant.Allow
					settle(address, false)
				}
			case dice == 17:
				i := random.IntN(len(ballots))
				voids[testkit.Must(p.Void(p.ctx, noKey, p.id, contest.Selection{IDs: []int64{int64(i + 1)}}, "Doubt")).ID] = i
				ballots[i].voids++
			case dice == 18:
				for id, i := range voids {
					testkit.Must(p.UndoVoid(p.ctx, noKey, p.id, id))
					ballots[i].voids--
				}
				clear(voids)
			default:
				p.assertConsistent()
				testkit.Check(t, p.Ledger.Rebuild(p.ctx, p.partition()))
			}
			counts, all := make([]int64, candidates), map[contest.Status]int64{}
			for _, b := range ballots {
				status := b.status(rules[b.address])
				all[status]++
				if seen[status] = true; status == contest.Counted {
					counts[b.index]++
				}
			}
			testkit.Equal(t, fmt.Sprint("counts, total and undecided at step ", step),
				fmt.Sprint(p.counts(), p.get().Total, p.undecided().Provisional), fmt.Sprint(counts, all[contest.Counted], all[contest.Provisional]))
		}
		testkit.Equal(t, "statuses that were met", len(seen), 3)
		p.assertConsistent()
	})
}

func TestAnAddressStartsAfreshEachDay(t *testing.T) {
	eachPoll(t, 2, atNoon(`{"per_address":1}`), func(t *testing.T, p *poll) {
		testkit.Equal(t, "the first day", []bool{p.isProvisional("home", "a", 0), p.isProvisional("home", "b", 0)}, []bool{false, true})
		testkit.Check(t, p.Store.DB.Write(p.ctx, func(tx *store.Tx) error {
			return errorOf(tx.Exec(p.ctx, `UPDATE ballots SET address_day = address_day - 1`))
		}))
		testkit.Check(t, p.Ledger.Rebuild(p.ctx, p.partition()))
		testkit.Equal(t, "the next day", []bool{p.isProvisional("home", "c", 0), p.isProvisional("home", "d", 0)}, []bool{false, true})
		p.assertConsistent()

		// This zone's day is never ahead of the first one's.
		testkit.Check(t, p.change(`{"time_zone":"Pacific/Pago_Pago"}`))
		testkit.Equal(t, "in another zone", p.isProvisional("home", "e", 0), true)
		testkit.Check(t, p.change(`{"per_address":0}`))
		testkit.Equal(t, "with no limit", p.isProvisional("home", "f", 0), false)
		testkit.Equal(t, "what waited still does", p.undecided().Provisional, 3)
		p.assertConsistent()
	})
}

func TestWhetherProvisionalBallotsCouldChangeAPlace(t *testing.T) {
	t.Parallel()
	node := testkit.Open(t, testkit.BuiltIn(t))
	p := newPoll(t, node, 3, atNoon(`{"per_address":1}`))
	p.isProvisional("farm", "first", 0)
	people := 0
	for _, step := range []struct {
		counted, provisional [3]int
		place                int64
		finalists            bool
	}{
		{counted: [3]int{5, 3, 0}},
		{provisional: [3]int{4, 2, 0}},                            // 6+4, 3+2 and 0
		{provisional: [3]int{0, 0, 3}, place: 2, finalists: true}, // the third could draw level with the second
		{counted: [3]int{0, 1, 0}, place: 1},                      // and now the second with the first
		{counted: [3]int{0, 2, 0}, place: 1},                      // a tie could be broken
	} {
		for index := range 3 {
			for i := range step.counted[index] + step.provisional[index] {
				people++
				address := fmt.Sprint("home", people)
				if i >= step.counted[index] {
					address = "farm"
				}
				p.isProvisional(address, fmt.Sprint(people), index)
			}
		}
		found, final := p.undecided(), testkit.Must(p.PreviewFinal(p.ctx, p.id, contest.Cut{Top: 2}))
		testkit.Equal(t, fmt.Sprint(step), []any{found.Place, found.CouldChangePlace, final.CouldChangeFinalists, final.Undecided},
			[]any{step.place, step.place > 0, step.finalists, found})
	}
	p.edit(0, contest.CandidateEdit{Disqualified: new(true)})
	testkit.Equal(t, "without the leader", p.undecided(), contest.Undecided{Provisional: 9})
	p.rule(participant.Allow, "farm")
	testkit.Equal(t, "the total, with the ballots of the disqualified", p.get().Total, 21)
	p.assertConsistent()
}

func TestOnlyARivalInTheSameCategoryPutsAPlaceInDoubt(t *testing.T) {
	t.Parallel()
	p := newPoll(t, testkit.Open(t, testkit.BuiltIn(t)), 5, atNoon(`{"per_address":1}`))
	for index, category := range []string{"Café", "Café", "Bar", "Bar", "Bar"} {
		p.edit(index, contest.CandidateEdit{Category: &category})
	}
	p.isProvisional("farm", "first", 0)
	people := 0
	cast := func(counted, provisional [5]int) {
		for index := range 5 {
			for i := range counted[index] + provisional[index] {
				people++
				address := fmt.Sprint("home", people)
				if i >= counted[index] {
					address = "farm"
				}
				p.isProvisional(address, fmt.Sprint(people), index)
			}
		}
	}
	couldChangeTop := func(top int64) bool {
		return testkit.Must(p.PreviewFinal(p.ctx, p.id, contest.Cut{Top: top})).CouldChangeFinalists
	}
	cast([5]int{1, 0, 5, 3, 1}, [5]int{9, 0, 0, 0, 0})
	testkit.Equal(t, "a café that could pass every bar", p.undecided(), contest.Undecided{Provisional: 9})
	cast([5]int{}, [5]int{0, 0, 0, 0, 2})
	bar := contest.CategoryInDoubt{ID: 2, Name: "Bar", Place: 2}
	testkit.Equal(t, "the third bar", p.undecided(),
		contest.Undecided{Provisional: 11, CouldChangePlace: true, Place: 2, Categories: []contest.CategoryInDoubt{bar}})
	testkit.Equal(t, "finals of one and of two", []bool{couldChangeTop(1), couldChangeTop(2)}, []bool{false, true})
	cast([5]int{}, [5]int{0, 2, 0, 0, 0})
	testkit.Equal(t, "and the second café", p.undecided(),
		contest.Undecided{Provisional: 13, CouldChangePlace: true, Place: 1, Categories: []contest.CategoryInDoubt{{ID: 1, Name: "Café", Place: 1}, bar}})
}

func TestTheListGivesNoKnownPersonsChoice(t *testing.T) {
	eachPoll(t, 2, atNoon(`{"per_address":1}`), func(t *testing.T, p *poll) {
		for i := range 12 {
			p.isProvisional("office", fmt.Sprint(i), 0)
		}
		for i := range 10 {
			testkit.Equal(t, "the choices", p.addresses(participant.WaitingAddresses)[0].Choices, []participant.AddressChoice{{Name: "Stall 00001", Count: 12}})
			testkit.Check(t, p.voteFrom("office", fmt.Sprint("user:", i+1), 1))
		}
		testkit.Check(t, p.voteFrom("home", "user:99", 1))
		all := p.addresses(participant.AllAddresses)
		testkit.Equal(t, "among ten", all[0].Choices[1], participant.AddressChoice{Name: "Stall 00002", Count: 10})
		testkit.Equal(t, "alone", all[1], participant.AddressReport{Address: "home", People: 1, Choices: []participant.AddressChoice{}})
	})
}
