// Package rushapi has the handlers of the plate rush.
package rushapi

import (
	"context"
	"errors"
	"slices"
	"time"

	"hubbub/internal/account"
	"hubbub/internal/event"
	"hubbub/internal/outbox"
	"hubbub/internal/rush"
	"hubbub/realtime"
	"hubbub/server/eventapi"
	"hubbub/server/httpx"
	"hubbub/server/lookapi"
	"hubbub/server/participantapi"
)

type handlers struct {
	rushes   *rush.Service
	accounts *account.Service
}

// New makes the routes and topics of rushes.
func New(api *httpx.API, hub *realtime.Hub, mailer *outbox.Mailer, minOutage time.Duration) httpx.Feature {
	h := handlers{rushes: rush.New(api.Ledger), accounts: api.Accounts}
	h.rushes.SetSuspensions(api.Accounts.SuspendedPeople)
	h.rushes.SetMailer(mailer)
	h.rushes.SetMinOutage(minOutage)
	lists := participantapi.Lists{
		Kind: rush.Kind, Lists: h.rushes.Lists, Me: h.standing,
		CheckVisible: func(c *httpx.Call, id int64) error { return h.checkVisible(c.Ctx, c.Who, id) },
	}
	return httpx.Feature{
		Routes: lists.With(slices.Concat(
			h.routes(), h.exportRoutes(), h.lotteryRoutes(), h.moneyRoutes(), h.correctionRoutes(),
			eventapi.Routes(rush.Kind, h.rushes, rush.Defaults, h.rushes.NamePlates), lookapi.BannerRoutes(api, rush.Kind, h.rushes.Update),
		)),
		Topics: []httpx.Topic{
			{Pattern: "rush:{id}", Access: httpx.Anyone, Find: h.boardTopic},
			{Pattern: "rush:{id}/me", Access: httpx.Person, Find: h.standingTopic},
			{Pattern: "rush:{id}/console", Access: httpx.Operator, Find: h.consoleTopic},
		},
		Run:               func(ctx context.Context) error { return h.rushes.Run(ctx, hub) },
		FollowSuspensions: h.rushes.FollowSuspensions,
		Previews:          []httpx.PagePreview{eventapi.Preview(rush.Kind, h.rushes.Get)},
		Recount:           h.rushes.Recount,
		Events:            &rush.Kind,
		Erasure:           new(h.rushes.Erasure()),
	}
}

func (h handlers) routes() []httpx.Route {
	return []httpx.Route{
		eventapi.List(rush.Kind, h.rushes.List),
		httpx.Slow(httpx.Patch("/rushes/{id}", httpx.Operator, httpx.WithPatch(h.rushes.Update))),

		httpx.Get("/rushes/{id}/plates", httpx.Anyone, h.visible(h.listPlates)),
		httpx.Delete("/rushes/{id}/plates", httpx.Operator, httpx.WithID(h.clearPlates)),
		httpx.Slow(httpx.Post("/rushes/{id}/plates/import", httpx.Operator, httpx.WithID(h.importPlates))),
		httpx.Get("/rushes/{id}/batches", httpx.Operator, httpx.WithID(h.listBatches)),
		httpx.Delete("/rushes/{id}/batches/{batch}", httpx.Operator, eventapi.Remove("batch", h.rushes.WithdrawBatch)),

		httpx.Post("/rushes/{id}/claims", httpx.Person, httpx.WithID(h.claim)),
		httpx.Post("/rushes/{id}/draws", httpx.Person, httpx.WithID(h.draw)),
		httpx.Delete("/rushes/{id}/draws", httpx.Person, h.visible(h.leave)),
		httpx.Get("/rushes/{id}/me", httpx.Person, h.visible(h.standing)),
		httpx.Post("/rushes/{id}/holds/{hold}/confirm", httpx.Person, httpx.WithPart("hold", h.confirm)),
		httpx.Delete("/rushes/{id}/holds/{hold}", httpx.Identified, httpx.WithPart("hold", h.release)),

		httpx.Get("/rushes/{id}/holds", httpx.Operator, filtered("holds", h.rushes.Holds)),
		httpx.Get("/rushes/{id}/holds/{hold}", httpx.Operator, httpx.WithPart("hold", h.readHold)),
		httpx.Post("/rushes/{id}/holds/{hold}/cancel", httpx.Operator, httpx.WithPart("hold", h.cancel)),
		httpx.Slow(httpx.Post("/rushes/{id}/extensions", httpx.Operator, eventapi.Write(h.rushes.Extend))),
		httpx.Get("/rushes/{id}/history", httpx.Operator, filtered("events", h.rushes.History)),
		httpx.Get("/rushes/{id}/activity", httpx.Operator, httpx.WithID(h.activity)),
		httpx.Get("/rushes/{id}/outages", httpx.Operator, eventapi.WithPage(h.listOutages)),
		httpx.Post("/rushes/{id}/reviews", httpx.Operator, eventapi.Write(h.rushes.Decide)),
		httpx.Post("/rushes/{id}/reviews/next", httpx.Operator, httpx.WithID(h.takeCase)),
		httpx.Get("/rushes/{id}/reviews/mine", httpx.Operator, httpx.WithID(h.listOwnCases)),
		httpx.Delete("/rushes/{id}/reviews/{hold}", httpx.Operator, eventapi.Remove("hold", h.rushes.ReturnCase)),
	}
}

func (h handlers) exportRoutes() (routes []httpx.Route) {
	for name, prepare := range map[string]func(context.Context, int64) (event.Export, error){
		"holds": h.rushes.ExportHolds, "history": h.rushes.ExportHistory, "refunds": h.rushes.ExportRefunds,
		"deposits": h.rushes.ExportDeposits, "money": h.rushes.ExportMoney,
	} {
		routes = append(routes, eventapi.Exports(rush.Kind, name, func(c *httpx.Call, id int64) (event.Export, error) { return prepare(c.Ctx, id) })...)
	}
	return routes
}

// visible is httpx.WithID for a route that hides drafts from all but operators.
func (h handlers) visible(handle func(c *httpx.Call, id int64) error) httpx.Handler {
	return httpx.WithID(func(c *httpx.Call, id int64) error {
		if err := h.checkVisible(c.Ctx, c.Who, id); err != nil {
			return err
		}
		return handle(c, id)
	})
}

func (h handlers) checkVisible(ctx context.Context, who account.Identity, id int64) error {
	if who.IsOperator() {
		return nil
	}
	return h.rushes.CheckPublished(ctx, id)
}

func (h handlers) boardTopic(ctx context.Context, who account.Identity, id int64) (realtime.Topic, error) {
	board, err := h.rushes.BoardTopic(id), h.rushes.CheckPublished(ctx, id)
	if errors.Is(err, rush.ErrNoRush) && who.IsOperator() {
		board.Key += "/draft"
		board.Guard = h.accounts.Guard(who, account.Operator)
		_, err = h.rushes.Get(ctx, id, event.Operators)
	}
	return board, err
}

func (h handlers) standingTopic(ctx context.Context, who account.Identity, id int64) (realtime.Topic, error) {
	return h.rushes.StandingTopic(id, httpx.CallerOf(who)), h.checkVisible(ctx, who, id)
}

func (h handlers) consoleTopic(ctx context.Context, _ account.Identity, id int64) (realtime.Topic, error) {
	_, err := h.rushes.Get(ctx, id, event.Operators)
	return h.rushes.ConsoleTopic(id), err
}
