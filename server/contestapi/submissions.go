package contestapi

import (
	"context"

	"hubbub/internal/account"
	"hubbub/internal/contest"
	"hubbub/internal/event"
	"hubbub/internal/photo"
	"hubbub/realtime"
	"hubbub/server/eventapi"
	"hubbub/server/httpx"
)

// The photo comes in base 64, beside a little text.
const maxSubmissionBytes = contest.MaxSubmittedPhotoBytes/3*4 + 64<<10

func (h handlers) submissionRoutes() []httpx.Route {
	const all, one = "/contests/{id}/submissions", "/contests/{id}/submissions/{submission}"
	return []httpx.Route{
		httpx.Post(all, httpx.Person, httpx.WithID(h.submit)),
		httpx.Get(all+"/mine", httpx.Person, httpx.WithID(h.listOwnSubmissions)),
		httpx.Get(one+"/photo", httpx.Identified, httpx.WithPart("submission", h.showSubmittedPhoto)),
		httpx.Get(all, httpx.Operator, httpx.WithID(h.listSubmissions)),
		httpx.Patch(one, httpx.Operator, httpx.WithPart("submission", h.editSubmission)),
		httpx.Slow(httpx.Delete(one, httpx.Operator, httpx.WithPart("submission", func(c *httpx.Call, id, submission int64) error {
			return c.NoContent(h.contests.EraseSubmission(c.Ctx, c.Request(), id, submission))
		}))),
		httpx.Post(one+"/approve", httpx.Operator, h.decideOne(contest.Approved)),
		httpx.Post(one+"/reject", httpx.Operator, h.decideOne(contest.Rejected)),
		httpx.Post(all+"/reviews", httpx.Operator, httpx.WithID(h.decideMany)),
	}
}

func (h handlers) submit(c *httpx.Call, id int64) error {
	var body struct {
		contest.Application
		Captcha string `json:"captcha"`
	}
	sent, err := c.Upload(maxSubmissionBytes)
	if err != nil {
		return err
	}
	c.FingerprintSecret("submission fingerprints", sent) // a stored hash must not confirm a guess at the contact
	if err := httpx.DecodeJSON(sent, &body); err != nil {
		return err
	}
	proof, err := c.VerifyCaptcha(contest.Partition(id), body.Captcha)
	if err != nil {
		return err
	}
	return c.Created(h.contests.Submit(c.Ctx, c.Request(), id, c.Caller(), body.Application, proof))
}

func (h handlers) listOwnSubmissions(c *httpx.Call, id int64) error {
	return c.OK(h.contests.OwnSubmissions(c.Ctx, id, c.Caller()))
}

func (h handlers) showSubmittedPhoto(c *httpx.Call, id, submission int64) error {
	thumbnail, err := h.contests.SubmittedPhoto(c.Ctx, id, submission, eventapi.AudienceOf(c), c.Caller())
	return c.Send(photo.ContentType, thumbnail, err)
}

func (h handlers) listSubmissions(c *httpx.Call, id int64) error {
	page, err := c.QueryPage(50)
	if err != nil {
		return err
	}
	return c.OK(h.contests.Submissions(c.Ctx, id, contest.SubmissionState(c.Query("state")), page))
}

func (h handlers) editSubmission(c *httpx.Call, id, submission int64) error {
	var edit contest.SubmissionEdit
	if err := c.Decode(&edit); err != nil {
		return err
	}
	return c.OK(h.contests.EditSubmission(c.Ctx, c.Request(), id, submission, edit))
}

func (h handlers) decideOne(state contest.SubmissionState) httpx.Handler {
	return httpx.WithPart("submission", func(c *httpx.Call, id, submission int64) error {
		var body struct {
			Reason string `json:"reason"`
		}
		if err := c.DecodeOptional(&body); err != nil {
			return err
		}
		return c.OK(h.contests.DecideOne(c.Ctx, c.Request(), id, submission, contest.Review{State: state, Reason: body.Reason}))
	})
}

func (h handlers) decideMany(c *httpx.Call, id int64) error {
	var review contest.Review
	if err := c.Decode(&review); err != nil {
		return err
	}
	return c.OK(h.contests.Decide(c.Ctx, c.Request(), id, review))
}

func (h handlers) submissionTopics() []httpx.Topic {
	queue := func(ctx context.Context, _ account.Identity, id int64) (realtime.Topic, error) {
		_, err := h.contests.Get(ctx, id, event.Operators)
		return h.contests.QueueTopic(id), err
	}
	own := func(_ context.Context, who account.Identity, id int64) (realtime.Topic, error) {
		return h.contests.OwnSubmissionsTopic(id, httpx.CallerOf(who)), nil
	}
	return []httpx.Topic{
		{Pattern: "contest:{id}/submissions", Access: httpx.Operator, Find: queue},
		{Pattern: "contest:{id}/submissions/mine", Access: httpx.Person, Find: own},
	}
}
