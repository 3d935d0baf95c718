package httpx

import (
	"strconv"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/search"
)

const (
	MaxPerPage = 1000
	maxPage    = 1_000_000
	// Lua keeps fourteen digits of a number.
	MaxID = 1e13
)

var errUnknown = fault.NotFound("not_found", "There is nothing with this id.")

// Param reads text from the path.
func (c *Call) Param(name string) string { return c.gin.Param(name) }

// pathID reads an id from the path. Anything else there names nothing.
func (c *Call) pathID(name string) (int64, error) {
	id, ok := ParseID(c.gin.Param(name))
	if !ok {
		return 0, errUnknown
	}
	return id, nil
}

// ParseID takes only an id's one spelling, so that a request or topic has one name.
func ParseID(text string) (int64, bool) {
	id, err := strconv.ParseInt(text, 10, 64)
	return id, err == nil && id > 0 && id < MaxID && text[0] > '0'
}

// WithID makes a handler of one that takes the path's {id}.
func WithID(handle func(c *Call, id int64) error) Handler {
	return func(c *Call) error {
		id, err := c.pathID("id")
		if err != nil {
			return err
		}
		return handle(c, id)
	}
}

// WithPart is WithID for a path that also has the id of something within, such as a hold.
func WithPart(name string, handle func(c *Call, id, part int64) error) Handler {
	return WithID(func(c *Call, id int64) error {
		part, err := c.pathID(name)
		if err != nil {
			return err
		}
		return handle(c, id, part)
	})
}

// Query reads a parameter, which is known to be text that SQL can hold.
func (c *Call) Query(name string) string { return c.Values.Get(name) }

// QueryInt reads a whole number within bounds, or gives the fallback if the parameter is absent.
func (c *Call) QueryInt(name string, fallback, least, most int64) (int64, error) {
	if c.Query(name) == "" {
		return fallback, nil
	}
	n, ok := search.Number(c.Query(name)) // the pages print ids as #12
	if !ok || n < least || n > most {
		return 0, fault.InvalidField(name, "must be a whole number from %d to %d", least, most)
	}
	return n, nil
}

// QueryBool reads a parameter that is false when absent.
func (c *Call) QueryBool(name string) (bool, error) {
	if !c.Values.Has(name) {
		return false, nil
	}
	on, err := strconv.ParseBool(c.Query(name))
	if err != nil {
		return false, fault.InvalidField(name, "must be true or false")
	}
	return on, nil
}

// QueryPage reads the page and per_page parameters.
func (c *Call) QueryPage(defaultPerPage int) (event.Page, error) {
	page, err := c.QueryInt("page", 1, 1, maxPage)
	if err != nil {
		return event.Page{}, err
	}
	perPage, err := c.QueryInt("per_page", int64(defaultPerPage), 1, MaxPerPage)
	return event.Page{Offset: int((page - 1) * perPage), Limit: int(perPage)}, err
}

// QueryTime reads a time that is none when absent.
func (c *Call) QueryTime(name string) (at event.Time, _ error) {
	if text := c.Query(name); text != "" && at.UnmarshalJSON([]byte(strconv.Quote(text))) != nil {
		return 0, fault.InvalidField(name, "must be a time such as 2030-05-01T02:00:00Z, with any + written as %%2B")
	}
	return at, nil
}

// QueryIDs reads the parameter ids.
func (c *Call) QueryIDs() (ids []int64, err error) {
	if c.Query("ids") == "" {
		return nil, nil
	}
	for text := range strings.SplitSeq(c.Query("ids"), ",") {
		id, ok := ParseID(strings.TrimSpace(text))
		if !ok {
			return nil, fault.InvalidField("ids", "must be ids with commas between them")
		}
		ids = append(ids, id)
	}
	return ids, nil
}
