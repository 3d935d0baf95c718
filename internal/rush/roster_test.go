package rush_test

import (
	"fmt"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/participant"
	"hubbub/internal/rush"
)

func withRoster(s *rush.Settings) { s.Entry = participant.Roster }

func (o *fixture) enrol(lines ...string) {
	testkit.Must(o.ImportRoster(o.ctx, anonymous, o.id, file(append([]string{"person,name,code"}, lines...)...)))
}

func TestARosterPersonHasOnePlateHoweverManyBrowsersUseTheCode(t *testing.T) {
	eachRush(t, 20, func(t *testing.T, o *fixture) {
		o.enrol("11010119900101123X,张三,ab12-cd34")
		o.refused("0", "P1", participant.ErrNotEligible)
		testkit.Refused(t, o.SignIn(o.ctx, o.id, user("0"), "11010119900101123X", "ab12"), participant.ErrWrongCode)
		testkit.Refused(t, o.SignIn(o.ctx, o.id, user("0"), "nobody", ""), participant.ErrWrongCode)

		errs := testkit.AtOnce(20, func(i int) error {
			if err := o.SignIn(o.ctx, o.id, user(fmt.Sprint(i)), "110101 19900101 123x", "AB12CD34"); err != nil {
				return err
			}
			_, err := o.claim(fmt.Sprint(i), fmt.Sprint("P", i+1))
			return err
		})
		testkit.Equal(t, "holds", testkit.Count(errs, nil), 1)
		testkit.Equal(t, "refusals", testkit.Count(errs, rush.ErrAlreadyHasPlate), 19)
		testkit.Equal(t, "another browser's view", o.me("19"), o.me("0"))
		record := testkit.Must(o.Hold(o.ctx, o.id, 1))
		testkit.Equal(t, "the holder", record.Person+" "+record.Name, "11010119900101123X 张三")

		testkit.Refused(t, o.SignIn(o.ctx, o.id, user("20"), "11010119900101123X", "ab12cd34"), participant.ErrTooManyBrowsers)
		testkit.Check(t, o.SignOut(o.ctx, anonymous, o.id, user("0")))
		testkit.Equal(t, "a browser that has left", o.me("0"), rush.Standing{})
		o.giveUp("1")
	}, withRoster)
}

func TestImportingARosterAgainKeepsCodesUnlessItChangesThem(t *testing.T) {
	eachRush(t, 2, func(t *testing.T, o *fixture) {
		roster := func() []participant.RosterPerson {
			people, _, err := o.Roster(o.ctx, o.id, participant.RosterSearch{}, everything)
			testkit.Check(t, err)
			return people
		}
		o.enrol("A1,Ann,", "B2,Bob,")
		before := roster()
		for _, p := range before {
			testkit.Check(t, o.SignIn(o.ctx, o.id, user(p.Name), p.Person, p.Code))
		}
		o.enrol("C3,Cy,", "b2,,new-code", "A1,Anne,")
		after := roster()
		testkit.Equal(t, "ann", after[0].Name+after[0].Code, "Anne"+before[0].Code)
		testkit.Equal(t, "bob", after[1].Person+after[1].Name+after[1].Code, "B2Bobnew-code")
		testkit.Equal(t, "the name on ann's hold", testkit.Must(o.Hold(o.ctx, o.id, o.hold("Ann", "P1").ID)).Name, "Anne")
		o.refused("Bob", "P2", participant.ErrNotEligible)

		_, err := o.ImportRoster(o.ctx, anonymous, o.id, file("person,name,code", "D4,,", "d 4,,", "E5,,123", "--,,"))
		testkit.Equal(t, "bad rows", badRows(t, err), []string{"3 repeated_person", "4 invalid_code", "5 invalid_person"})
		testkit.Equal(t, "people", len(roster()), 3)
	}, withRoster)
}

func TestARosterPersonsWaitIsRenewedThroughAnyOfTheirBrowsers(t *testing.T) {
	eachRush(t, 0, func(t *testing.T, o *fixture) {
		o.enrol("A1,,code", "B2,,code")
		for name, person := range map[string]string{"phone": "A1", "laptop": "A1", "other": "B2"} {
			testkit.Check(t, o.SignIn(o.ctx, o.id, user(name), person, "code"))
		}
		o.connectElsewhere("laptop")
		o.drawAll("phone", "other")
		testkit.Eventually(t, "the later wait lapses", func() bool { return o.where("other") == "-" })
		testkit.Equal(t, "the earlier wait", o.where("phone"), "#1")
	}, withRoster, func(s *rush.Settings) { s.WaitSeconds = 4 })
}
