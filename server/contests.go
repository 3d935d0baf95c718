package server

import (
	"cmp"
	"context"
	"fmt"

	"hubbub/internal/account"
	"hubbub/internal/contest"
	"hubbub/internal/schedule"
	"hubbub/internal/sheet"
	"hubbub/realtime"
)

// contestAPI has the handlers of the contest and of all that belongs to one.
type contestAPI struct {
	service  *contest.Service
	accounts *account.Service
}

func (s *Server) contestFeature() feature {
	h := contestAPI{service: contest.New(s.ledger), accounts: s.accounts}
	routes := []route{
		get("/contests", anyone, h.list),
		post("/contests", operator, h.create),
		get("/contests/{id}", anyone, withID(h.show)),
		patch("/contests/{id}", operator, editing(h.service.Update)),
		post("/contests/{id}/open", operator, h.steer(schedule.ActionOpen)),
		post("/contests/{id}/pause", operator, h.steer(schedule.ActionPause)),
		post("/contests/{id}/close", operator, h.steer(schedule.ActionClose)),
		slow(post("/contests/{id}/finals", operator, withID(h.startFinal))),
		get("/contests/{id}/audit", operator, withID(h.audit)),

		get("/contests/{id}/captcha", anyone, withID(h.challenge)),
		post("/contests/{id}/votes", person, withID(h.vote)),
		get("/contests/{id}/me", person, withID(h.allowance)),
		post("/contests/{id}/me", person, withID(h.allowance)),
		get("/contests/{id}/tallies", anyone, withID(h.tallies)),

		get("/contests/{id}/candidates", anyone, withID(h.listCandidates)),
		post("/contests/{id}/candidates", operator, withID(h.addCandidate)),
		slow(post("/contests/{id}/candidates/import", operator, withID(h.importCandidates))),
		get("/contests/{id}/candidates/{candidate}", anyone, withPart("candidate", h.showCandidate)),
		patch("/contests/{id}/candidates/{candidate}", operator, withPart("candidate", h.editCandidate)),
		remove("/contests/{id}/candidates/{candidate}", operator, withPart("candidate", h.removeCandidate)),

		slow(put("/contests/{id}/candidates/{candidate}/photo", operator, withPart("candidate", h.uploadPhoto))),
		remove("/contests/{id}/candidates/{candidate}/photo", operator, withPart("candidate", h.removePhoto)),
		slow(post("/contests/{id}/photos", operator, withID(h.stagePhoto))),
		slow(post("/contests/{id}/photos/import", operator, withID(h.importPhotos))),
		get("/contests/{id}/photos/{photo}", anyone, withID(h.showPhoto)),

		get("/contests/{id}/codes", operator, withID(h.listCodes)),
		slow(post("/contests/{id}/codes", operator, withID(h.issueCodes))),

		get("/contests/{id}/ballots", operator, withSelection(h.listBallots)),
		slow(get("/contests/{id}/timeline", operator, withSelection(h.timeline))),
		slow(get("/contests/{id}/bursts", operator, withSelection(h.bursts))),
		get("/contests/{id}/voids", operator, withID(h.listVoids)),
		slow(post("/contests/{id}/voids", operator, withID(h.void))),
		slow(remove("/contests/{id}/voids/{void}", operator, withPart("void", h.undoVoid))),
		slow(get("/contests/{id}/recount", operator, withID(h.recount))),
	}
	for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
		routes = append(routes,
			h.export("ballots", format, contest.BallotHeader, h.exportBallots),
			h.export("results", format, contest.ResultHeader, h.exportResults),
			h.export("codes", format, contest.CodeHeader, h.exportCodes))
	}
	return feature{
		routes:  routes,
		topics:  []topic{{"contest:{id}", anyone, h.boardTopic}, {"contest:{id}/results", operator, h.resultsTopic}},
		recount: h.service.Check,
		published: func(ctx context.Context, lists map[string][]schedule.Listing) (err error) {
			lists["contests"], err = h.service.Published(ctx)
			return err
		},
	}
}

func (c *call) audience() contest.Audience { return contest.Audience(c.who.IsOperator()) }

func (c *call) window(defaultPerPage int) (contest.Window, error) {
	offset, limit, err := c.page(defaultPerPage)
	return contest.Window{Offset: int64(offset), Limit: int64(limit)}, err
}

func (h contestAPI) list(c *call) error {
	window, windowErr := c.window(50)
	finalOf, finalOfErr := c.number("final_of", 0, 1, maxID)
	if err := cmp.Or(windowErr, finalOfErr); err != nil {
		return err
	}
	return c.ok(h.service.List(c.ctx, c.audience(), finalOf, window))
}

func (h contestAPI) create(c *call) error {
	settings := contest.Defaults()
	if err := c.decode(&settings); err != nil {
		return err
	}
	return c.created(h.service.Create(c.ctx, settings))
}

func (h contestAPI) show(c *call, id int64) error {
	return c.ok(h.service.Get(c.ctx, id, c.audience()))
}

func (h contestAPI) steer(action schedule.Action) func(*call) error {
	return withID(func(c *call, id int64) error { return c.ok(h.service.Steer(c.ctx, id, action)) })
}

func (h contestAPI) startFinal(c *call, id int64) error {
	var cut contest.Cut
	dryRun, err := c.decodeOrPreview(&cut)
	switch {
	case err != nil:
		return err
	case dryRun:
		return c.ok(h.service.PreviewFinal(c.ctx, id, cut))
	default:
		return c.created(h.service.StartFinal(c.ctx, id, cut))
	}
}

func (h contestAPI) audit(c *call, id int64) error {
	if _, err := h.service.Get(c.ctx, id, contest.Operators); err != nil {
		return err
	}
	return c.auditLog(contest.Partition(id))
}

// export makes the route of one download.
func (h contestAPI) export(name string, format sheet.Format, header []string, write func(*call, int64, sheet.Writer) error) route {
	return slow(get(fmt.Sprintf("/contests/{id}/%s.%s", name, format), operator, withID(func(c *call, id int64) error {
		return c.export(fmt.Sprintf("contest-%d-%s", id, name), format, header, func(out sheet.Writer) error { return write(c, id, out) })
	})))
}

// boardTopic is the same for everyone, except that operators can follow a draft.
func (h contestAPI) boardTopic(ctx context.Context, who account.Identity, id int64) (realtime.Topic, error) {
	if !who.IsOperator() {
		return h.service.Topic(id, contest.PublicScreen), nil
	}
	found, err := h.service.Get(ctx, id, contest.Operators)
	if found.State != schedule.Draft {
		return h.service.Topic(id, contest.PublicScreen), err
	}
	preview := h.service.Topic(id, contest.PreviewScreen)
	preview.Guard = h.accounts.Guard(who, account.Operator)
	return preview, err
}

func (h contestAPI) resultsTopic(_ context.Context, _ account.Identity, id int64) (realtime.Topic, error) {
	return h.service.Topic(id, contest.ResultsScreen), nil
}
