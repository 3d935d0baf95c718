package server

import (
	"cmp"
	"errors"
	"fmt"

	"hubbub/internal/contest"
	"hubbub/internal/fault"
)

func (h contestAPI) challenge(c *call, id int64) error {
	found, err := h.service.Get(c.ctx, id, c.audience())
	if err != nil {
		return err
	}
	return c.challenge(contest.Partition(id), found.Captcha)
}

func (h contestAPI) vote(c *call, id int64) error {
	var body struct {
		CandidateID int64  `json:"candidate_id"`
		Captcha     string `json:"captcha"`
		Code        string `json:"code"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	if body.CandidateID < 1 {
		return fault.InvalidField("candidate_id", "must be a candidate's id")
	}
	proof, err := c.proof(contest.Partition(id), body.Captcha)
	if err != nil {
		return err
	}
	return c.created(asVoter(c, id, body.Code, func(voter contest.Voter) (contest.Receipt, error) {
		return h.service.Vote(c.ctx, id, contest.Vote{Voter: voter, CandidateID: body.CandidateID, Address: c.address(), Captcha: proof})
	}))
}

func (h contestAPI) allowance(c *call, id int64) error {
	var body struct {
		Code string `json:"code"`
	}
	if err := c.decodeOptional(&body); err != nil {
		return err
	}
	return c.ok(asVoter(c, id, body.Code, func(voter contest.Voter) (contest.Allowance, error) {
		return h.service.Allowance(c.ctx, id, c.audience(), voter)
	}))
}

// asVoter acts for the caller, and throttles one who keeps giving wrong ballot codes.
// Other refusals, such as a spent allowance, are not wrong guesses.
func asVoter[T any](c *call, id int64, code string, act func(contest.Voter) (T, error)) (answer T, err error) {
	voter := contest.Voter{
		Person: c.who.Person(), Name: c.who.User.Username, HasAccount: c.who.IsUser(),
		Account: c.who.Account(), Browser: c.who.Browser(), Code: code,
	}
	if code == "" {
		return act(voter)
	}
	throttled := c.guess(fmt.Sprintf("code:%s:%s", contest.Partition(id), voter.Person), func() error {
		if answer, err = act(voter); errors.Is(err, contest.ErrInvalidCode) {
			return err
		}
		return nil
	})
	return answer, cmp.Or(throttled, err)
}

func (h contestAPI) tallies(c *call, id int64) error {
	ids, err := c.idList()
	if err != nil {
		return err
	}
	votes, err := h.service.Tallies(c.ctx, id, c.audience(), ids)
	return c.ok(object{"votes": votes}, err)
}
