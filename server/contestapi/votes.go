package contestapi

import (
	"cmp"
	"errors"
	"fmt"

	"hubbub/internal/contest"
	"hubbub/internal/fault"
	"hubbub/internal/participant"
	"hubbub/server/eventapi"
	"hubbub/server/httpx"
)

func (h handlers) vote(c *httpx.Call, id int64) error {
	var body struct {
		CandidateID int64  `json:"candidate_id"`
		Captcha     string `json:"captcha"`
		Code        string `json:"code"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	if body.CandidateID < 1 {
		return fault.InvalidField("candidate_id", "must be a candidate's id")
	}
	proof, err := c.VerifyCaptcha(contest.Partition(id), body.Captcha)
	if err != nil {
		return err
	}
	return c.Created(asVoter(h, c, id, body.Code, func(voter participant.Caller) (contest.Receipt, error) {
		return h.contests.Vote(c.Ctx, c.Request(), id, contest.Vote{By: voter, CandidateID: body.CandidateID, Captcha: proof})
	}))
}

func (h handlers) allowance(c *httpx.Call, id int64) error {
	var body struct {
		Code string `json:"code"`
	}
	if err := c.DecodeOptional(&body); err != nil {
		return err
	}
	return c.OK(asVoter(h, c, id, body.Code, func(voter participant.Caller) (contest.Allowance, error) {
		return h.contests.Allowance(c.Ctx, id, eventapi.AudienceOf(c), voter)
	}))
}

// asVoter acts for the caller, and throttles one who keeps giving wrong ballot codes.
// Other refusals, such as a spent allowance, are not wrong guesses.
func asVoter[T any](h handlers, c *httpx.Call, id int64, code string, act func(participant.Caller) (T, error)) (answer T, err error) {
	voter := c.Caller().Showing(code)
	if code == "" {
		return act(voter)
	}
	throttled := c.LimitGuesses(fmt.Sprintf("code:%s:%s", contest.Partition(id), voter.ID), func() error {
		if answer, err = act(voter); errors.Is(err, participant.ErrInvalidCode) {
			return err
		}
		return nil
	})
	return answer, h.contests.ExplainRefusal(c.Ctx, id, "", code, cmp.Or(throttled, err))
}

func (h handlers) undecided(c *httpx.Call, id int64) error {
	return c.OK(h.contests.Undecided(c.Ctx, id, eventapi.AudienceOf(c)))
}

func (h handlers) tallies(c *httpx.Call, id int64) error {
	ids, err := c.QueryIDs()
	if err != nil {
		return err
	}
	votes, err := h.contests.Tallies(c.Ctx, id, eventapi.AudienceOf(c), ids)
	return c.OK(httpx.Object{"votes": votes}, err)
}
