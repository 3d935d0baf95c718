package chaos

import (
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
)

// contested has Ann hold plate P from second 17 to 18 and Bob from 21 on. Cat is refused P at 30, and Bob Q.
func contested() *trial {
	tr := honest()
	tr.Possessions = []Possession{{1, Span{at(17), at(18)}}, {2, Span{at(21), forever}}}
	tr.add(Write{Kind: Claim, Key: "c is late", Person: "c", Subject: "P", Refusal: "plate_taken"})
	tr.add(Write{Kind: Claim, Key: "b is greedy", Person: "b", Subject: "Q", Refusal: "already_has_plate"})
	tr.move("c is late", 30, 31)
	return tr
}

func (tr *trial) move(key string, sent, answered int) *trial {
	tr.write(key).Sent, tr.write(key).Answered = at(sent), at(answered)
	return tr
}

func (tr *trial) disturb(from, until int, rewound bool) {
	tr.Disturbances = append(tr.Disturbances, Disturbance{Span{at(from), at(until)}, rewound})
}

func TestTheCheckerTakesNoRefusalOnTrust(t *testing.T) {
	t.Parallel()
	tr := contested()
	testkit.Equal(t, "grounds", Check(tr.History, tr.Kept).Grounds, map[string]int{VotesWereSpent: 1, PlateWasHeld: 1, PersonHadAPlate: 1})

	wrong := []Rule{Misrefused}
	// Bob's claim is under way from 20, and is stored at 21.
	duringBobsClaim := func(tr *trial) *trial { return tr.move("c is late", 20, 20) }
	betweenHolds := func(tr *trial) *trial { return tr.move("c is late", 19, 19) }
	// Ann pays for her released hold. The deposit is tried from 19, and comes too late once Bob has the plate.
	duringALateDeposit := func(tr *trial, retried bool, answered int) *trial {
		tr.add(Write{Kind: Deposit, Key: "a pays", Subject: "late", Hold: 1, Receipt: Receipt{Outcome: "refund_due"}, Retried: retried})
		tr.Deposits["late"] = Payment{1, "refund_due"}
		return betweenHolds(tr).move("a pays", 18, answered)
	}
	wantRules(t, contested, doctorings{
		"an honest run": {func(*trial) {}, nil},

		"a vote is refused before the last was sent": {func(tr *trial) { tr.move("vote 4", 10, 11) }, wrong},
		"a vote is refused before the last was cast": {func(tr *trial) { tr.CastAt = map[int64]time.Time{3: at(16)} }, wrong},
		"a vote is refused for a spent candidate":    {func(tr *trial) { tr.move("vote 4", 10, 11).write("vote 4").Subject = "1" }, nil},
		"no fault excuses a refused vote":            {func(tr *trial) { tr.move("vote 4", 10, 11).disturb(0, 99, true) }, wrong},
		"a vote is refused for attempts that never landed": {func(tr *trial) {
			for _, key := range []string{"x", "y", "z"} {
				tr.add(Write{Kind: Vote, Key: key, Person: "unlucky", Subject: "1", Refusal: "already_voted", Retried: true})
			}
		}, wrong},

		"a plate that nobody claimed is taken":     {func(tr *trial) { tr.write("c is late").Subject = "Q" }, wrong},
		"a plate is taken before its first hold":   {func(tr *trial) { tr.move("c is late", 1, 2) }, wrong},
		"a plate is taken between two holds":       {func(tr *trial) { betweenHolds(tr) }, wrong},
		"a plate is taken by the asker":            {func(tr *trial) { tr.write("c is late").Person = "b" }, wrong},
		"only an earlier attempt met the hold":     {func(tr *trial) { tr.move("c is late", 17, 19).write("c is late").Resent = at(19) }, wrong},
		"a rival is under way, with no fault":      {func(tr *trial) { duringBobsClaim(tr) }, wrong},
		"a rival is under way in a fault":          {func(tr *trial) { duringBobsClaim(tr).disturb(20, 25, false) }, nil},
		"a rival is still under way at a fault":    {func(tr *trial) { duringBobsClaim(tr).disturb(21, 25, false) }, nil},
		"a rival is answered before a fault":       {func(tr *trial) { duringBobsClaim(tr).disturb(22, 25, true) }, wrong},
		"a late deposit is retried in a fault":     {func(tr *trial) { duringALateDeposit(tr, true, 22).disturb(19, 25, false) }, nil},
		"a late deposit is retried, with no fault": {func(tr *trial) { duringALateDeposit(tr, true, 22) }, wrong},
		"a late deposit is not lost":               {func(tr *trial) { duringALateDeposit(tr, false, 22).disturb(19, 25, false) }, wrong},
		"a late deposit is over":                   {func(tr *trial) { duringALateDeposit(tr, true, 18).disturb(19, 25, false) }, wrong},
		"two refusals in a fault excuse each other": {func(tr *trial) {
			tr.write("c is late").Subject = "Q"
			tr.add(Write{Kind: Claim, Key: "d", Person: "d", Subject: "Q", Refusal: "plate_taken"})
			tr.move("d", 30, 31).move("b is greedy", 40, 41).disturb(0, 99, true)
		}, wrong},
		"a release is forgotten by an older Redis":        {func(tr *trial) { betweenHolds(tr).disturb(18, 19, true) }, nil},
		"a release is forgotten in another kind of fault": {func(tr *trial) { betweenHolds(tr).disturb(18, 19, false) }, wrong},
		"a release is still forgotten after the fault":    {func(tr *trial) { betweenHolds(tr).disturb(10, 18, true) }, wrong},

		"a person has a plate before their hold": {func(tr *trial) { tr.move("b is greedy", 19, 20) }, wrong},
		"a person has a plate after its release": {func(tr *trial) { tr.write("b is greedy").Person = "a" }, wrong},
	})
}
