// Package erasureapi has the handlers that delete events, erase people and hand out their data.
package erasureapi

import (
	"cmp"
	"errors"
	"net/http"
	"time"

	"hubbub/internal/account"
	"hubbub/internal/erasure"
	"hubbub/internal/fault"
	"hubbub/internal/participant"
	"hubbub/server/httpx"
)

var errNotYours = fault.Forbidden("forbidden", "Only an admin can erase someone else's account.")

type handlers struct {
	erasures *erasure.Service
	accounts *account.Service
}

// New makes the service for some features, and its own. It changes those of their routes that an erasure affects.
func New(api *httpx.API, features []httpx.Feature) (*erasure.Service, httpx.Feature) {
	site := erasure.Site{Accounts: api.Accounts, FollowSuspensions: api.FollowSuspensions}
	api.Accounts.OnReturn = api.FollowSuspensions
	for _, f := range features {
		if f.Erasure != nil {
			site.Kinds = append(site.Kinds, *f.Erasure)
		}
		if f.MemberData != nil {
			site.Members = append(site.Members, *f.MemberData)
		}
	}
	h := handlers{erasures: erasure.New(api.Ledger, site, api.Logger), accounts: api.Accounts}
	eraseUser := httpx.Delete("/users/{id}", httpx.Identified, httpx.WithID(h.eraseUser))
	eraseUser.OnDenied = h.eraseUserAgain
	routes := []httpx.Route{eraseUser, httpx.Download(httpx.Get("/me/data", httpx.Person, h.download))}
	for _, f := range features {
		if f.Erasure != nil {
			routes = append(routes, h.eventRoutes(*f.Erasure, f.Routes)...)
		}
	}
	return h.erasures, httpx.Feature{Routes: routes, Run: h.erasures.Run}
}

func (h handlers) eventRoutes(kind erasure.Kind, own []httpx.Route) []httpx.Route {
	one := "/" + kind.Table + "/{id}"
	for i, route := range own {
		switch route.Method + " " + route.Path {
		case http.MethodPost + " " + one + "/open":
			own[i] = route.After(httpx.WithID(func(c *httpx.Call, id int64) error { return h.erasures.CheckReopening(c.Ctx, kind, id) }))
		case http.MethodDelete + " " + one + "/roster/{person}":
			own[i] = httpx.Slow(route.Unless("erase", httpx.WithID(func(c *httpx.Call, id int64) error {
				return c.NoContent(h.erasures.EraseFromRoster(c.Ctx, c.Request(), kind, id, c.Param("person")))
			})))
		}
	}
	return []httpx.Route{
		httpx.Slow(httpx.Delete(one, httpx.Operator, httpx.WithID(func(c *httpx.Call, id int64) error {
			return c.NoContent(h.erasures.Delete(c.Ctx, c.Request(), kind, id, c.Query("confirm")))
		}))),
		httpx.Slow(httpx.Delete(one+"/people", httpx.Operator, httpx.WithID(func(c *httpx.Call, id int64) error {
			return c.NoContent(h.erasures.ErasePeople(c.Ctx, c.Request(), kind, id, c.Query("confirm")))
		}))),
	}
}

func (h handlers) eraseUser(c *httpx.Call, id int64) error {
	isOwn := c.Who.User.ID == id
	if !isOwn && !c.Who.Role.Includes(account.Admin) {
		_, err := h.accounts.User(c.Ctx, id)
		return cmp.Or[error](err, errNotYours)
	}
	if c.Who.IsOperator() {
		c.Audit()
	}
	if err := h.accounts.Erase(c.Ctx, c.Request(), id); err != nil {
		return err
	}
	if h.erasures.FinishUser(c.Ctx, id); isOwn {
		return c.EndSession(nil)
	}
	return c.NoContent(nil)
}

// eraseUserAgain answers someone whose first request erased them, and ended their session.
func (h handlers) eraseUserAgain(c *httpx.Call, denial error) error {
	owner := h.accounts.Owner(c.Credential())
	if owner != participant.UserPrefix+c.Param("id") || !c.ScopeKey(owner) {
		return denial
	}
	if _, err := h.accounts.User(c.Ctx, participant.UserNumber(owner)); !errors.Is(err, account.ErrUserNotFound) {
		return denial
	}
	return c.EndSession(nil)
}

func (h handlers) download(c *httpx.Call) error {
	data, err := h.erasures.Download(c.Ctx, c.Caller())
	if err != nil {
		return err
	}
	if data["at"] = time.Now().UTC().Truncate(time.Second); c.Who.IsUser() {
		if data["account"], err = h.accounts.Export(c.Ctx, c.Who.User.ID); err != nil {
			return err
		}
	}
	return c.SendJSONFile("my-data", data)
}
