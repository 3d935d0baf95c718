package lookapi

import (
	"context"

	"hubbub/internal/account"
	"hubbub/internal/fault"
	"hubbub/internal/site"
	"hubbub/realtime"
	"hubbub/server/httpx"
)

var errSwitchedOff = fault.NotFound("not_found", "This part of the site is switched off.")

// WhileFeedIsOn makes a feature's routes, topics and previews answer as if it did not exist, while the site has no feed.
// A request may be a moment behind the switch. A snapshot may not.
func (l *Look) WhileFeedIsOn(f httpx.Feature) httpx.Feature {
	for i, route := range f.Routes {
		f.Routes[i] = route.After(func(*httpx.Call) error { return requireFeed(l.site.Current(), nil) })
	}
	for i, topic := range f.Topics {
		f.Topics[i].Find = func(ctx context.Context, who account.Identity, id int64) (realtime.Topic, error) {
			found, err := topic.Find(ctx, who, id)
			open := found.Open
			// It asks after it has read the view, so that a view which has passed the switch's change is refused.
			found.Open = func(ctx context.Context) (realtime.View, error) {
				view, err := open(ctx)
				if err != nil {
					return view, err
				}
				return view, requireFeed(l.site.Read(ctx))
			}
			return found, err
		}
	}
	for i, preview := range f.Previews {
		f.Previews[i].Find = func(ctx context.Context, ids []int64) (httpx.Preview, error) {
			if !l.site.Current().Feed {
				return httpx.Preview{}, errSwitchedOff
			}
			return preview.Find(ctx, ids)
		}
	}
	return f
}

func requireFeed(s site.Site, err error) error {
	if err == nil && !s.Feed {
		return errSwitchedOff
	}
	return err
}
