// Package contestapi has the handlers of contests, and of all that belongs to one.
package contestapi

import (
	"cmp"
	"context"
	"slices"

	"hubbub/internal/account"
	"hubbub/internal/contest"
	"hubbub/internal/event"
	"hubbub/internal/sheet"
	"hubbub/realtime"
	"hubbub/server/eventapi"
	"hubbub/server/httpx"
	"hubbub/server/lookapi"
	"hubbub/server/participantapi"
)

type handlers struct {
	contests *contest.Service
	accounts *account.Service
}

// New makes the routes and topics of contests.
func New(api *httpx.API) httpx.Feature {
	h := handlers{contests: contest.New(api.Ledger), accounts: api.Accounts}
	routes := []httpx.Route{
		httpx.Get("/contests", httpx.Anyone, h.list),
		httpx.Patch("/contests/{id}", httpx.Operator, httpx.WithPatch(h.contests.Update)),
		httpx.Slow(httpx.Post("/contests/{id}/finals", httpx.Operator, httpx.WithID(h.startFinal))),
		httpx.Slow(httpx.Post("/contests/{id}/reset", httpx.Operator, httpx.WithID(h.reset))),

		httpx.Post("/contests/{id}/votes", httpx.Person, httpx.WithID(h.vote)),
		httpx.Get("/contests/{id}/me", httpx.Person, httpx.WithID(h.me)),
		httpx.Post("/contests/{id}/me", httpx.Person, httpx.WithID(h.allowance)),
		httpx.Get("/contests/{id}/tallies", httpx.Anyone, httpx.WithID(h.tallies)),
		httpx.Get("/contests/{id}/undecided", httpx.Anyone, httpx.WithID(h.undecided)),

		httpx.Get("/contests/{id}/candidates", httpx.Anyone, httpx.WithID(h.listCandidates)),
		httpx.Post("/contests/{id}/candidates", httpx.Operator, httpx.WithID(h.addCandidate)),
		httpx.Slow(httpx.Post("/contests/{id}/candidates/import", httpx.Operator, httpx.WithID(h.importCandidates))),
		httpx.Get("/contests/{id}/candidates/{candidate}", httpx.Anyone, httpx.WithPart("candidate", h.showCandidate)),
		httpx.Patch("/contests/{id}/candidates/{candidate}", httpx.Operator, eventapi.WritePart("candidate", h.contests.EditCandidate)),
		httpx.Delete("/contests/{id}/candidates/{candidate}", httpx.Operator, eventapi.Remove("candidate", h.contests.RemoveCandidate)),
		httpx.Patch("/contests/{id}/categories/{category}", httpx.Operator, httpx.WithPart("category", h.renameCategory)),

		httpx.Slow(httpx.Put("/contests/{id}/candidates/{candidate}/photo", httpx.Operator, httpx.WithPart("candidate", h.uploadPhoto))),
		httpx.Delete("/contests/{id}/candidates/{candidate}/photo", httpx.Operator, httpx.WithPart("candidate", h.removePhoto)),
		httpx.Slow(httpx.Post("/contests/{id}/photos", httpx.Operator, httpx.WithID(h.stagePhoto))),
		httpx.Slow(httpx.Post("/contests/{id}/photos/import", httpx.Operator, httpx.WithID(h.importPhotos))),
		httpx.Get("/contests/{id}/photos/{photo}", httpx.Anyone, httpx.WithID(h.showPhoto)),

		httpx.Get("/contests/{id}/receipts", httpx.Anyone, httpx.WithID(h.findReceipt)),
		httpx.Download(httpx.Get("/contests/{id}/receipts.csv", httpx.Anyone, httpx.WithID(h.listReceipts))),
		httpx.Get("/contests/{id}/receipts/voids", httpx.Anyone, httpx.WithID(h.publicVoids)),

		httpx.Get("/contests/{id}/voters", httpx.Operator, httpx.WithID(h.listVoters)),
		httpx.Get("/contests/{id}/ballots", httpx.Operator, withSelection(h.listBallots)),
		httpx.Slow(httpx.Get("/contests/{id}/timeline", httpx.Operator, withSelection(h.timeline))),
		httpx.Slow(httpx.Get("/contests/{id}/bursts", httpx.Operator, withSelection(h.bursts))),
		httpx.Get("/contests/{id}/voids", httpx.Operator, httpx.WithID(h.listVoids)),
		httpx.Slow(httpx.Post("/contests/{id}/voids", httpx.Operator, httpx.WithID(h.void))),
		httpx.Slow(httpx.Delete("/contests/{id}/voids/{void}", httpx.Operator, httpx.WithPart("void", h.undoVoid))),
		httpx.Slow(httpx.Get("/contests/{id}/recount", httpx.Operator, httpx.WithID(h.recount))),
	}
	routes = slices.Concat(routes,
		h.submissionRoutes(),
		eventapi.Routes(contest.Kind, h.contests, contest.Defaults, h.contests.MaskVoids),
		lookapi.BannerRoutes(api, contest.Kind, h.contests.Update),
		h.exports("ballots", contest.BallotHeader, h.contests.ExportBallots),
		h.exports("voters", contest.VoterHeader, h.contests.ExportVoters),
		h.exports("results", contest.ResultHeader, h.contests.ExportResults),
		h.exports("submissions", contest.SubmissionHeader, h.contests.ExportSubmissions))
	lists := participantapi.Lists{Kind: contest.Kind, Lists: h.contests.Lists, CheckVisible: h.checkVisible, Me: h.me}
	return httpx.Feature{
		Routes: lists.With(routes),
		Topics: append(h.submissionTopics(),
			httpx.Topic{Pattern: "contest:{id}", Access: httpx.Anyone, Find: h.boardTopic},
			httpx.Topic{Pattern: "contest:{id}/results", Access: httpx.Operator, Find: h.resultsTopic}),
		Previews: h.previews(),
		Recount:  h.contests.Check,
		Events:   &contest.Kind,
		Erasure:  new(h.contests.Erasure()),
	}
}

func (h handlers) checkVisible(c *httpx.Call, id int64) error {
	_, err := h.contests.Get(c.Ctx, id, eventapi.AudienceOf(c))
	return err
}

func (h handlers) me(c *httpx.Call, id int64) error {
	return c.OK(h.contests.Allowance(c.Ctx, id, eventapi.AudienceOf(c), c.Caller()))
}

func (h handlers) list(c *httpx.Call) error {
	page, pageErr := c.QueryPage(50)
	finalOf, finalOfErr := c.QueryInt("final_of", 0, 1, httpx.MaxID)
	if err := cmp.Or(pageErr, finalOfErr); err != nil {
		return err
	}
	return c.OK(h.contests.List(c.Ctx, eventapi.AudienceOf(c), finalOf, page))
}

func (h handlers) startFinal(c *httpx.Call, id int64) error {
	var cut contest.Cut
	dryRun, err := c.DecodeOrPreview(&cut)
	switch {
	case err != nil:
		return err
	case dryRun:
		return c.OK(h.contests.PreviewFinal(c.Ctx, id, cut))
	default:
		return c.Created(h.contests.StartFinal(c.Ctx, c.Request(), id, cut))
	}
}

func (h handlers) reset(c *httpx.Call, id int64) error {
	var body struct {
		Reason string `json:"reason"`
	}
	if err := c.Decode(&body); err != nil {
		return err
	}
	return c.OK(h.contests.Reset(c.Ctx, c.Request(), id, body.Reason))
}

// exports makes the routes of a download that depends on the contest's settings.
func (h handlers) exports(name string, header []string, write func(context.Context, contest.Contest, sheet.Writer) error) []httpx.Route {
	return eventapi.Exports(contest.Kind, name, func(c *httpx.Call, id int64) (event.Export, error) {
		found, err := h.contests.Get(c.Ctx, id, event.Operators)
		return event.Export{Header: found.ExportHeader(header), Rows: func(out sheet.Writer) error { return write(c.Ctx, found, out) }}, err
	})
}

// boardTopic is the same for everyone, except that operators can follow a draft.
func (h handlers) boardTopic(ctx context.Context, who account.Identity, id int64) (realtime.Topic, error) {
	if !who.IsOperator() {
		return h.contests.Topic(id, contest.PublicScreen), nil
	}
	found, err := h.contests.Get(ctx, id, event.Operators)
	if found.State != event.Draft {
		return h.contests.Topic(id, contest.PublicScreen), err
	}
	preview := h.contests.Topic(id, contest.PreviewScreen)
	preview.Guard = h.accounts.Guard(who, account.Operator)
	return preview, err
}

func (h handlers) resultsTopic(_ context.Context, _ account.Identity, id int64) (realtime.Topic, error) {
	return h.contests.Topic(id, contest.ResultsScreen), nil
}
