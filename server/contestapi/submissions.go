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
		httpx.Get(all, httpx.Operator, eventapi.WithPage(h.listSubmissions)),
		httpx.Patch(one, httpx.Operator, eventapi.WritePart("submission", h.contests.EditSubmission)),
		httpx.Slow(httpx.Delete(one, httpx.Operator, eventapi.Remove("submission", h.contests.EraseSubmission))),
		httpx.Post(one+"/approve", httpx.Operator, h.decideOne(contest.Approved)),
		httpx.Post(one+"/reject", httpx.Operator, h.decideOne(contest.Rejected)),
		httpx.Post(all+"/reviews", httpx.Operator, eventapi.Write(h.contests.Decide)),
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

func (h handlers) listSubmissions(c *httpx.Call, id int64, page event.Page) error {
	return c.OK(h.contests.Submissions(c.Ctx, id, contest.SubmissionState(c.Query("state")), page))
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
