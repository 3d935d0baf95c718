// Package roomapi has the handlers of rooms, and of their posts.
package roomapi

import (
	"context"

	"hubbub/internal/account"
	"hubbub/internal/event"
	"hubbub/internal/feed/room"
	"hubbub/realtime"
	"hubbub/server/eventapi"
	"hubbub/server/httpx"
	"hubbub/server/lookapi"
	"hubbub/server/participantapi"
)

type handlers struct{ rooms *room.Service }

// New makes the routes and topics of rooms.
func New(api *httpx.API) httpx.Feature {
	h := handlers{rooms: room.New(api.Ledger, room.DefaultLimits)}
	const post = "/rooms/{id}/posts/{post}"
	routes := []httpx.Route{
		eventapi.List(room.Kind, h.rooms.List),
		httpx.Patch("/rooms/{id}", httpx.Operator, httpx.WithPatch(h.rooms.Update)),

		httpx.Get("/rooms/{id}/me", httpx.Person, httpx.WithID(h.me)),
		httpx.Get("/rooms/{id}/posts", httpx.Anyone, eventapi.WithPage(h.listPosts)),
		httpx.Post("/rooms/{id}/posts", httpx.Person, httpx.WithID(h.publish)),
		httpx.Get(post, httpx.Anyone, httpx.WithPart("post", h.showPost)),
		httpx.Delete(post, httpx.Person, httpx.WithPart("post", h.withdraw)),
		httpx.Put(post+"/like", httpx.Person, h.like(true)),
		httpx.Delete(post+"/like", httpx.Person, h.like(false)),

		httpx.Post(post+"/approve", httpx.Operator, h.decide(room.Shown)),
		httpx.Post(post+"/reject", httpx.Operator, h.decide(room.Rejected)),
		httpx.Patch(post, httpx.Operator, eventapi.WritePart("post", h.rooms.Mark)),
		httpx.Put(post+"/silence", httpx.Operator, h.silence(true)),
		httpx.Delete(post+"/silence", httpx.Operator, h.silence(false)),
		httpx.Get("/rooms/{id}/silenced", httpx.Operator, eventapi.WithPage(h.listSilenced)),
	}
	routes = append(routes, eventapi.Routes(room.Kind, h.rooms, room.Defaults, nil)...)
	routes = append(routes, lookapi.BannerRoutes(api, room.Kind, h.rooms.Update)...)
	routes = append(routes, eventapi.Exports(room.Kind, "posts", h.exportPosts)...)
	lists := participantapi.Lists{Kind: room.Kind, Lists: h.rooms.Lists, CheckVisible: h.checkVisible, Me: h.me}
	return httpx.Feature{
		Routes: lists.With(routes),
		Topics: []httpx.Topic{
			{Pattern: "room:{id}", Access: httpx.Anyone, Find: h.topicFor(event.Public)},
			{Pattern: "room:{id}/queue", Access: httpx.Operator, Find: h.topicFor(event.Operators)},
			{Pattern: "room:{id}/me", Access: httpx.Person, Find: h.myTopic},
		},
		Previews: []httpx.PagePreview{eventapi.Preview(room.Kind, h.rooms.Get)},
		Recount:  h.rooms.Check,
		Events:   &room.Kind,
		Erasure:  new(h.rooms.Erasure()),
	}
}

func (h handlers) checkVisible(c *httpx.Call, id int64) error {
	_, err := h.rooms.Get(c.Ctx, id, eventapi.AudienceOf(c))
	return err
}

func (h handlers) exportPosts(c *httpx.Call, id int64) (event.Export, error) {
	return h.rooms.Export(c.Ctx, id, c.Who.Scope.Duty == account.Read)
}

func (h handlers) topicFor(audience event.Audience) func(context.Context, account.Identity, int64) (realtime.Topic, error) {
	return func(_ context.Context, _ account.Identity, id int64) (realtime.Topic, error) {
		return h.rooms.Topic(id, audience), nil
	}
}

func (h handlers) myTopic(_ context.Context, who account.Identity, id int64) (realtime.Topic, error) {
	return h.rooms.MyTopic(id, httpx.CallerOf(who)), nil
}
