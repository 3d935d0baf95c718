package rush

import (
	"context"
	"errors"
	"strings"

	"hubbub/internal/rush/label"
	"hubbub/internal/search"
	"hubbub/internal/store"
)

// The console shows a guest as "Guest" and this much of the end of their id.
const shownGuestLength = 6

// personKey makes the search column of a hold, out of what the console shows of its holder.
func personKey(person, name string) string {
	switch {
	case strings.HasPrefix(person, "user:"):
		return search.Key(name, "")
	case strings.HasPrefix(person, "guest:"):
		return search.Key(name, "Guest 访客 "+person[len(person)-shownGuestLength:])
	default:
		return search.Key(name, person)
	}
}

// isPersonID reports whether text names one person outright, so that user:1 does not find user:12 too.
func isPersonID(ctx context.Context, q store.Querier, id int64, text string) (bool, error) {
	if strings.HasPrefix(text, "user:") || strings.HasPrefix(text, "guest:") {
		return true, nil
	}
	return store.Value[bool](q.Row(ctx, `SELECT EXISTS (SELECT 1 FROM rush_roster WHERE rush = $1 AND person = $2)`, id, text))
}

// matching gives the plate that was typed or, if that is no whole plate, all that contain it.
func (c *catalog) matching(typed string) ([]int64, error) {
	plate, err := c.find(typed)
	if !errors.Is(err, ErrUnknownPlate) {
		return []int64{int64(plate)}, err
	}
	found := []int64{}
	if len(typed) > maxTypedBytes {
		return found, nil
	}
	matches := c.index.Matcher(label.Search{Contains: typed})
	for plate := 1; matches != nil && plate <= len(c.labels); plate++ {
		if matches(plate) {
			found = append(found, int64(plate))
		}
	}
	return found, nil
}
