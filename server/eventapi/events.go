// Package eventapi has the routes that every kind of event mounts in the same way.
package eventapi

import (
	"context"
	"fmt"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/sheet"
	"hubbub/server/addressapi"
	"hubbub/server/httpx"
)

// An Event is one of any kind, as its routes answer with it.
type Event interface {
	// Admitted is that of its settings.
	Admitted() (field string, who participant.Who)
	// Shared gives what every kind has.
	Shared() (event.State, event.Settings)
}

// A Service is what Routes needs of a kind of event.
type Service[Settings, Choices any, E Event] interface {
	Get(ctx context.Context, id int64, audience event.Audience) (E, error)
	Create(ctx context.Context, request ledger.Request, settings Settings) (E, error)
	Copy(ctx context.Context, request ledger.Request, id int64, choices Choices) (E, error)
	Transition(ctx context.Context, request ledger.Request, id int64, transition participant.Transition) (E, error)
	addressapi.Events
}

// Routes makes those that create, read, copy, open, pause and close a kind's events, that give their captchas
// and audit logs, and that limit them by address. Unless it is nil, tidyAudit changes what the log shows of some entries.
func Routes[Settings, Choices any, E Event](kind event.Kind, events Service[Settings, Choices, E], defaults func() Settings,
	tidyAudit func(ctx context.Context, id int64, entries []ledger.Entry) error,
) []httpx.Route {
	create := func(c *httpx.Call) error {
		settings := defaults()
		if err := c.Decode(&settings); err != nil {
			return err
		}
		return c.Created(events.Create(c.Ctx, c.Request(), settings))
	}
	duplicate := httpx.WithID(func(c *httpx.Call, id int64) error {
		var choices Choices
		if err := c.DecodeOptional(&choices); err != nil {
			return err
		}
		return c.Created(events.Copy(c.Ctx, c.Request(), id, choices))
	})
	withEvent := func(handle func(c *httpx.Call, id int64, found E) error) httpx.Handler {
		return httpx.WithID(func(c *httpx.Call, id int64) error {
			found, err := events.Get(c.Ctx, id, AudienceOf(c))
			if err != nil {
				return err
			}
			return handle(c, id, found)
		})
	}
	one := "/" + kind.Table + "/{id}"
	routes := append(addressapi.Routes(kind, events),
		httpx.Post("/"+kind.Table, httpx.Operator, create),
		httpx.Slow(httpx.Post(one+"/copies", httpx.Operator, duplicate)),
		httpx.Get(one, httpx.Anyone, withEvent(func(c *httpx.Call, _ int64, found E) error { return c.OK(found, nil) })),
		httpx.Get(one+"/captcha", httpx.Anyone, withEvent(func(c *httpx.Call, id int64, found E) error {
			_, settings := found.Shared()
			return c.SendCaptcha(kind.Partition(id), settings.Captcha)
		})),
		httpx.Get(one+"/audit", httpx.Operator, withEvent(func(c *httpx.Call, id int64, _ E) error {
			if tidyAudit == nil {
				return c.AuditLog(kind.Partition(id))
			}
			return c.AuditLog(kind.Partition(id), func(entries []ledger.Entry) error { return tidyAudit(c.Ctx, id, entries) })
		})))
	for _, action := range []event.Action{event.ActionOpen, event.ActionPause, event.ActionClose} {
		routes = append(routes, httpx.Post(one+"/"+string(action), httpx.Operator, withEvent(func(c *httpx.Call, id int64, found E) error {
			// Publishing takes the caller's address for the venue, and is refused if the site no longer has the event's login.
			if state, _ := found.Shared(); action == event.ActionOpen && state == event.Draft {
				if err := c.Logins().Check(found.Admitted()); err != nil {
					return err
				}
			}
			return c.OK(events.Transition(c.Ctx, c.Request(), id, participant.Transition{Action: action, Venue: c.Venue()}))
		})))
	}
	return routes
}

// List makes the route that lists a kind's events.
func List[E Event](kind event.Kind, list func(context.Context, event.Audience, event.Page) ([]E, int, error)) httpx.Route {
	return httpx.Get("/"+kind.Table, httpx.Anyone, func(c *httpx.Call) error {
		page, err := c.QueryPage(50)
		if err != nil {
			return err
		}
		events, total, err := list(c.Ctx, AudienceOf(c), page)
		return c.OK(httpx.Object{kind.Table: events, "total": total}, err)
	})
}

// Preview describes the page of a published event, given its kind's Get.
func Preview[E Event](kind event.Kind, get func(context.Context, int64, event.Audience) (E, error)) httpx.PagePreview {
	return httpx.PagePreview{Route: "/" + kind.Table + "/:id", Find: func(ctx context.Context, ids []int64) (httpx.Preview, error) {
		found, err := get(ctx, ids[0], event.Public)
		_, settings := found.Shared()
		return httpx.EventPreview(settings), err
	}}
}

// Exports makes the routes by which operators download one list of an event, as CSV and as XLSX.
func Exports(kind event.Kind, name string, prepare func(c *httpx.Call, id int64) (event.Export, error)) (routes []httpx.Route) {
	for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
		path := fmt.Sprintf("/%s/{id}/%s.%s", kind.Table, name, format)
		routes = append(routes, httpx.Slow(httpx.Get(path, httpx.Operator, httpx.WithID(func(c *httpx.Call, id int64) error {
			export, err := prepare(c, id)
			if err != nil {
				return err
			}
			return c.Export(fmt.Sprintf("%s-%d-%s", kind.Name, id, name), format, export.Header, export.Rows)
		}))))
	}
	return routes
}

// AudienceOf says what the caller may read of an event.
func AudienceOf(c *httpx.Call) event.Audience { return event.Audience(c.Who.IsOperator()) }
