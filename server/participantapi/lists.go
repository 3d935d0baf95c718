// Package participantapi has the handlers of who takes part in an event, for every kind of event.
package participantapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/participant"
	"hubbub/internal/sheet"
	"hubbub/server/eventapi"
	"hubbub/server/httpx"
)

// Lists are the handlers of one kind's codes and rosters.
type Lists struct {
	Kind  event.Kind
	Lists *participant.Lists
	// CheckVisible refuses an event that the caller may not see.
	CheckVisible func(c *httpx.Call, id int64) error
	// Me answers with where the caller stands in an event.
	Me func(c *httpx.Call, id int64) error
}

// With adds the routes of codes and rosters to a kind's own. On those where people take part, it has the
// organiser's own login stand for a roster person's code.
func (h Lists) With(own []httpx.Route) []httpx.Route {
	one := "/" + h.Kind.Table + "/{id}"
	for i, route := range own {
		if strings.HasPrefix(route.Path, one+"/") && (route.Access == httpx.Person || route.Access == httpx.Identified) {
			own[i] = route.After(httpx.WithID(func(c *httpx.Call, id int64) error { return h.Lists.Recognise(c.Ctx, id, c.Caller()) }))
		}
	}
	routes := append(own,
		httpx.Post(one+"/entries", httpx.Person, httpx.WithID(h.signIn)),
		httpx.Delete(one+"/entries/current", httpx.Person, httpx.WithID(h.signOut)),

		httpx.Get(one+"/codes", httpx.Operator, httpx.WithID(h.listCodes)),
		httpx.Slow(httpx.Post(one+"/codes", httpx.Operator, httpx.WithID(h.issueCodes))),
		httpx.Delete(one+"/codes/{number}", httpx.Operator, eventapi.RemoveWithReason("number", h.Lists.CancelCode)),
		httpx.Post(one+"/codes/{number}/replacement", httpx.Operator, httpx.WithPart("number", h.replaceCode)),

		httpx.Get(one+"/roster", httpx.Operator, httpx.WithID(h.listRoster)),
		httpx.Delete(one+"/roster", httpx.Operator, httpx.WithID(h.clearRoster)),
		httpx.Slow(httpx.Post(one+"/roster/import", httpx.Operator, httpx.WithID(h.importRoster))),
		httpx.Patch(one+"/roster/{person}", httpx.Operator, httpx.WithID(h.correctPerson)),
		httpx.Delete(one+"/roster/{person}", httpx.Operator, httpx.WithID(h.strikeOff)),
	)
	return slices.Concat(routes, h.exports("codes", codeHeader, h.exportCodes), h.exports("roster", rosterHeader, h.exportRoster))
}

func (h Lists) exports(name string, header []string, write func(*httpx.Call, int64, sheet.Writer) error) []httpx.Route {
	return eventapi.Exports(h.Kind, name, func(c *httpx.Call, id int64) (event.Export, error) {
		return event.Export{Header: header, Rows: func(out sheet.Writer) error { return write(c, id, out) }}, nil
	})
}

func (h Lists) signIn(c *httpx.Call, id int64) error {
	var body struct {
		Person string `json:"person"`
		Code   string `json:"code"`
	}
	if err := cmp.Or(h.CheckVisible(c, id), c.Decode(&body)); err != nil {
		return err
	}
	try := func() error { return h.Lists.SignIn(c.Ctx, id, c.Caller(), body.Person, body.Code) }
	// Wrong codes are throttled by roster person, or by caller, so neighbours on one address do not hold each other up.
	var err error
	if person := participant.BareID(body.Person); person != "" {
		err = c.LimitGuessesAt("roster:"+string(h.Kind.Partition(id)), person, try)
	} else {
		err = c.LimitGuesses(fmt.Sprintf("code:%s:%s", h.Kind.Partition(id), c.Who.Person()), try)
	}
	if err != nil {
		return err
	}
	return h.Me(c, id)
}

func (h Lists) signOut(c *httpx.Call, id int64) error {
	if err := h.CheckVisible(c, id); err != nil {
		return err
	}
	return c.NoContent(h.Lists.SignOut(c.Ctx, c.Request(), id, c.Caller()))
}
