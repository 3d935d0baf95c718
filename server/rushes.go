package server

import (
	"context"
	"errors"

	"hubbub/internal/account"
	"hubbub/internal/ledger"
	"hubbub/internal/rush"
	"hubbub/internal/schedule"
	"hubbub/internal/sheet"
	"hubbub/realtime"
)

// rushAPI has the handlers of the plate rush.
type rushAPI struct {
	rushes   *rush.Service
	accounts *account.Service
}

func (s *Server) rushFeature() feature {
	a := rushAPI{rushes: rush.New(s.ledger), accounts: s.accounts}
	a.rushes.SetSuspensions(s.accounts.SuspendedPeople)
	return feature{
		routes: append(a.routes(), a.exportRoutes()...),
		topics: []topic{
			{pattern: "rush:{id}", access: anyone, find: a.boardTopic},
			{pattern: "rush:{id}/me", access: person, find: a.standingTopic},
			{pattern: "rush:{id}/console", access: operator, find: a.consoleTopic},
		},
		run:               func(ctx context.Context) error { return a.rushes.Run(ctx, s.hub) },
		followSuspensions: a.rushes.FollowSuspensions,
		recount:           a.rushes.Recount,
		published: func(ctx context.Context, lists map[string][]schedule.Listing) (err error) {
			lists["rushes"], err = a.rushes.Published(ctx)
			return err
		},
	}
}

func (a rushAPI) routes() []route {
	return []route{
		get("/rushes", anyone, a.list),
		post("/rushes", operator, a.create),
		get("/rushes/{id}", anyone, a.visible(a.read)),
		slow(patch("/rushes/{id}", operator, editing(a.rushes.Update))),
		post("/rushes/{id}/open", operator, a.steer(schedule.ActionOpen)),
		post("/rushes/{id}/pause", operator, a.steer(schedule.ActionPause)),
		post("/rushes/{id}/close", operator, a.steer(schedule.ActionClose)),
		get("/rushes/{id}/captcha", anyone, a.visible(a.captcha)),
		get("/rushes/{id}/audit", operator, withID(a.audit)),

		get("/rushes/{id}/plates", anyone, a.visible(a.listPlates)),
		remove("/rushes/{id}/plates", operator, withID(a.clearPlates)),
		slow(post("/rushes/{id}/plates/import", operator, withID(a.importPlates))),
		get("/rushes/{id}/batches", operator, withID(a.listBatches)),
		remove("/rushes/{id}/batches/{batch}", operator, withPart("batch", a.withdrawBatch)),

		get("/rushes/{id}/roster", operator, withID(a.listRoster)),
		remove("/rushes/{id}/roster", operator, withID(a.clearRoster)),
		slow(post("/rushes/{id}/roster/import", operator, withID(a.importRoster))),
		post("/rushes/{id}/entries", person, a.visible(a.enter)),
		remove("/rushes/{id}/entries/current", person, a.visible(a.exit)),

		post("/rushes/{id}/claims", person, withID(a.claim)),
		post("/rushes/{id}/draws", person, withID(a.draw)),
		remove("/rushes/{id}/draws", person, a.visible(a.leave)),
		get("/rushes/{id}/me", person, a.visible(a.standing)),
		post("/rushes/{id}/holds/{hold}/confirm", person, withPart("hold", a.confirm)),
		remove("/rushes/{id}/holds/{hold}", identified, withPart("hold", a.release)),

		get("/rushes/{id}/holds", operator, withID(a.listHolds)),
		get("/rushes/{id}/holds/{hold}", operator, withPart("hold", a.readHold)),
		post("/rushes/{id}/holds/{hold}/cancel", operator, withPart("hold", a.cancel)),
		slow(post("/rushes/{id}/extensions", operator, withID(a.extend))),
		get("/rushes/{id}/history", operator, withID(a.history)),
		get("/rushes/{id}/activity", operator, withID(a.activity)),
		get("/rushes/{id}/outages", operator, withID(a.listOutages)),
		post("/rushes/{id}/reviews", operator, withID(a.decide)),
		post("/rushes/{id}/reviews/next", operator, withID(a.takeCase)),
		get("/rushes/{id}/reviews/mine", operator, withID(a.listOwnCases)),
		remove("/rushes/{id}/reviews/{hold}", operator, withPart("hold", a.returnCase)),

		post("/rushes/{id}/holds/{hold}/deposit", operator, withPart("hold", a.deposit)),
		slow(post("/rushes/{id}/deposits/import", operator, withID(a.importDeposits))),
		get("/rushes/{id}/refunds", operator, withID(a.listRefunds)),

		get("/rushes/{id}/webhook", operator, withID(a.readWebhook)),
		put("/rushes/{id}/webhook", operator, withID(a.setWebhook)),
		remove("/rushes/{id}/webhook", operator, withID(a.removeWebhook)),
		post("/rushes/{id}/webhook/retry", operator, withID(a.retryWebhook)),
		post("/rushes/{id}/webhook/skip", operator, withID(a.skipEvent)),
	}
}

func (a rushAPI) exportRoutes() (routes []route) {
	for name, prepare := range map[string]func(context.Context, int64) (rush.Export, error){
		"holds": a.rushes.ExportHolds, "history": a.rushes.ExportHistory, "refunds": a.rushes.ExportRefunds, "roster": a.rushes.ExportRoster,
	} {
		for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
			routes = append(routes, slow(get("/rushes/{id}/"+name+"."+string(format), operator, withID(func(c *call, id int64) error {
				export, err := prepare(c.ctx, id)
				if err != nil {
					return err
				}
				return c.export("rush-"+c.gin.Param("id")+"-"+name, format, export.Header, export.Rows)
			}))))
		}
	}
	return routes
}

// visible is withID for a route that hides drafts from all but operators.
func (a rushAPI) visible(handle func(c *call, id int64) error) func(*call) error {
	return withID(func(c *call, id int64) error {
		if err := a.checkVisible(c.ctx, c.who, id); err != nil {
			return err
		}
		return handle(c, id)
	})
}

func (a rushAPI) checkVisible(ctx context.Context, who account.Identity, id int64) error {
	if who.IsOperator() {
		return nil
	}
	return a.rushes.CheckPublished(ctx, id)
}

func (c *call) rushPage(defaultPerPage int) (page rush.Page, err error) {
	page.Offset, page.Limit, err = c.page(defaultPerPage)
	return page, err
}

func (a rushAPI) list(c *call) error {
	page, err := c.rushPage(50)
	if err != nil {
		return err
	}
	rushes, total, err := a.rushes.List(c.ctx, page, c.who.IsOperator())
	return c.ok(object{"rushes": rushes, "total": total}, err)
}

func (a rushAPI) create(c *call) error {
	settings := rush.Defaults()
	if err := c.decode(&settings); err != nil {
		return err
	}
	return c.created(a.rushes.Create(c.ctx, settings))
}

func (a rushAPI) read(c *call, id int64) error { return c.ok(a.rushes.Get(c.ctx, id)) }

func (a rushAPI) steer(action schedule.Action) func(*call) error {
	return withID(func(c *call, id int64) error { return c.ok(a.rushes.Steer(c.ctx, id, action)) })
}

func (a rushAPI) captcha(c *call, id int64) error {
	found, err := a.rushes.Get(c.ctx, id)
	if err != nil {
		return err
	}
	return c.challenge(rush.Partition(id), found.Captcha)
}

func (a rushAPI) audit(c *call, id int64) error {
	if _, err := a.rushes.Get(c.ctx, id); err != nil {
		return err
	}
	return c.auditLog(rush.Partition(id), func(entries []ledger.Entry) error { return a.rushes.NamePlates(c.ctx, id, entries) })
}

func (a rushAPI) boardTopic(ctx context.Context, who account.Identity, id int64) (realtime.Topic, error) {
	board, err := a.rushes.BoardTopic(id), a.rushes.CheckPublished(ctx, id)
	if errors.Is(err, rush.ErrNoRush) && who.IsOperator() {
		board.Key += "/draft"
		board.Guard = a.accounts.Guard(who, account.Operator)
		_, err = a.rushes.Get(ctx, id)
	}
	return board, err
}

func (a rushAPI) standingTopic(ctx context.Context, who account.Identity, id int64) (realtime.Topic, error) {
	return a.rushes.StandingTopic(id, rushCaller(who)), a.checkVisible(ctx, who, id)
}

func (a rushAPI) consoleTopic(ctx context.Context, _ account.Identity, id int64) (realtime.Topic, error) {
	_, err := a.rushes.Get(ctx, id)
	return a.rushes.ConsoleTopic(id), err
}
