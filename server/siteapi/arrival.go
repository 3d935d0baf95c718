package siteapi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"

	"hubbub/internal/event"
	"hubbub/internal/participant"
	"hubbub/server/httpx"
)

// An arrivedAt is what decides the first reads of an event's page.
type arrivedAt struct {
	State         event.State
	Voters, Entry participant.Who
	Captcha       string
	Categories    []struct{ ID int64 }
}

// firstReads are those of each kind's page, besides the event, the session and a captcha. They are spelled
// as the page spells them. If it asks for anything else, that only costs it another request.
var firstReads = map[string]func(arrivedAt) []string{
	"contests": func(e arrivedAt) []string {
		gallery := "/candidates?page=1&per_page=24&sort=number"
		if len(e.Categories) > 0 {
			gallery += fmt.Sprint("&category_id=", e.Categories[0].ID)
		}
		return []string{gallery, "/me"}
	},
	"rushes": func(arrivedAt) []string { return []string{"/plates?spread=true"} },
	"rooms":  func(arrivedAt) []string { return []string{"/me"} },
}

func arrivalRoutes() (routes []httpx.Route) {
	for collection, reads := range firstReads {
		routes = append(routes, httpx.Get("/"+collection+"/{id}/arrival", httpx.Anyone, httpx.WithID(func(c *httpx.Call, id int64) error {
			return arrive(c, fmt.Sprintf("/%s/%d", collection, id), reads)
		})))
	}
	return routes
}

// arrive answers all that a phone asks first, which saves it five round trips. It is refused as the event
// is. Any other read that fails is left out.
func arrive(c *httpx.Call, path string, reads func(arrivedAt) []string) error {
	api := c.Subrequests()
	status, body := api.Get(path)
	if status != http.StatusOK {
		return c.Reply(status, body, nil)
	}
	var e arrivedAt
	if err := json.Unmarshal(body, &e); err != nil {
		return err
	}
	admission := participant.Admission{Who: cmp.Or(e.Voters, e.Entry)}
	if c.Who.Person() == "" && !admission.NeedsLogin() && e.State != event.Closed {
		api.BecomeGuest()
	}
	answers := map[string]json.RawMessage{path: body}
	read := func(path string) {
		if status, body := api.Get(path); status == http.StatusOK {
			answers[path] = body
		}
	}
	for _, rest := range reads(e) {
		read(path + rest)
	}
	if e.Captcha == event.CaptchaPow && e.State != event.Closed {
		read(path + "/captcha")
	}
	read("/session")
	return c.OK(httpx.Object{"answers": answers}, nil)
}
