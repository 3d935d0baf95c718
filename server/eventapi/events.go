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

// A Service is what Routes needs of a kind of event.
type Service[Settings, Choices, Event any] interface {
	Create(ctx context.Context, request ledger.Request, settings Settings) (Event, error)
	Copy(ctx context.Context, request ledger.Request, id int64, choices Choices) (Event, error)
	Transition(ctx context.Context, request ledger.Request, id int64, transition participant.Transition) (Event, error)
	addressapi.Events
}

// Routes makes those that create, copy, open, pause and close a kind's events, and that limit them by address.
// Publishing takes the caller's address for the venue, and is refused if the site no longer has the event's login.
func Routes[Settings, Choices, Event any](kind event.Kind, events Service[Settings, Choices, Event], defaults func() Settings,
	admission func(ctx context.Context, id int64) (event.State, httpx.Admitting, error),
) []httpx.Route {
	create := httpx.Post("/"+kind.Table, httpx.Operator, func(c *httpx.Call) error {
		settings := defaults()
		if err := c.Decode(&settings); err != nil {
			return err
		}
		return c.Created(events.Create(c.Ctx, c.Request(), settings))
	})
	duplicate := httpx.Post("/"+kind.Table+"/{id}/copies", httpx.Operator, httpx.WithID(func(c *httpx.Call, id int64) error {
		var choices Choices
		if err := c.DecodeOptional(&choices); err != nil {
			return err
		}
		return c.Created(events.Copy(c.Ctx, c.Request(), id, choices))
	}))
	routes := append(addressapi.Routes(kind, events), create, httpx.Slow(duplicate))
	for _, action := range []event.Action{event.ActionOpen, event.ActionPause, event.ActionClose} {
		routes = append(routes, httpx.Post("/"+kind.Table+"/{id}/"+string(action), httpx.Operator, httpx.WithID(func(c *httpx.Call, id int64) error {
			state, settings, err := admission(c.Ctx, id)
			if err == nil && action == event.ActionOpen && state == event.Draft {
				err = c.Logins().Check(settings.Admitted())
			}
			if err != nil {
				return err
			}
			return c.OK(events.Transition(c.Ctx, c.Request(), id, participant.Transition{Action: action, Venue: c.Venue()}))
		})))
	}
	return routes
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
