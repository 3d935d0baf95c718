package server

import (
	"strconv"
	"strings"

	"hubbub/internal/fault"
	"hubbub/internal/schedule"
	"hubbub/internal/search"
)

const (
	maxPerPage = 1000
	maxPage    = 1_000_000
	// Lua keeps fourteen digits of a number.
	maxID = 1e13
)

var errUnknown = fault.NotFound("not_found", "There is nothing with this id.")

// pathID reads an id from the path. Anything else there names nothing.
func (c *call) pathID(name string) (int64, error) {
	id, ok := parseID(c.gin.Param(name))
	if !ok {
		return 0, errUnknown
	}
	return id, nil
}

// parseID takes only an id's one spelling, so that a request or topic has one name.
func parseID(text string) (int64, bool) {
	id, err := strconv.ParseInt(text, 10, 64)
	return id, err == nil && id > 0 && id < maxID && text[0] > '0'
}

// withID makes a handler of one that takes the path's {id}.
func withID(handle func(c *call, id int64) error) func(*call) error {
	return func(c *call) error {
		id, err := c.pathID("id")
		if err != nil {
			return err
		}
		return handle(c, id)
	}
}

// withPart is withID for a path that also has the id of something within, such as a hold.
func withPart(name string, handle func(c *call, id, part int64) error) func(*call) error {
	return withID(func(c *call, id int64) error {
		part, err := c.pathID(name)
		if err != nil {
			return err
		}
		return handle(c, id, part)
	})
}

// query reads a parameter, which is known to be text that SQL can hold.
func (c *call) query(name string) string { return c.values.Get(name) }

// number reads a whole number within bounds, or gives the fallback if the parameter is absent.
func (c *call) number(name string, fallback, least, most int64) (int64, error) {
	if c.query(name) == "" {
		return fallback, nil
	}
	n, ok := search.Number(c.query(name)) // the pages print ids as #12
	if !ok || n < least || n > most {
		return 0, fault.InvalidField(name, "must be a whole number from %d to %d", least, most)
	}
	return n, nil
}

// flag reads a parameter that is false when absent.
func (c *call) flag(name string) (bool, error) {
	if !c.values.Has(name) {
		return false, nil
	}
	on, err := strconv.ParseBool(c.query(name))
	if err != nil {
		return false, fault.InvalidField(name, "must be true or false")
	}
	return on, nil
}

// page reads the page and per_page parameters.
func (c *call) page(defaultPerPage int) (offset, limit int, err error) {
	page, err := c.number("page", 1, 1, maxPage)
	if err != nil {
		return 0, 0, err
	}
	perPage, err := c.number("per_page", int64(defaultPerPage), 1, maxPerPage)
	return int((page - 1) * perPage), int(perPage), err
}

// moment reads a time that is none when absent.
func (c *call) moment(name string) (at schedule.Time, _ error) {
	if text := c.query(name); text != "" && at.UnmarshalJSON([]byte(strconv.Quote(text))) != nil {
		return 0, fault.InvalidField(name, "must be a time such as 2030-05-01T02:00:00Z, with any + written as %%2B")
	}
	return at, nil
}

// idList reads the parameter ids.
func (c *call) idList() (ids []int64, err error) {
	if c.query("ids") == "" {
		return nil, nil
	}
	for text := range strings.SplitSeq(c.query("ids"), ",") {
		id, ok := parseID(strings.TrimSpace(text))
		if !ok {
			return nil, fault.InvalidField("ids", "must be ids with commas between them")
		}
		ids = append(ids, id)
	}
	return ids, nil
}
