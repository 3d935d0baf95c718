package server

import (
	"context"

	"hubbub/internal/schedule"
)

// A feature is all that the server offers of one domain.
type feature struct {
	routes []route
	topics []topic
	// run is background work, if any. It returns nil when its context ends.
	run func(ctx context.Context) error
	// followSuspensions, if set, is called after an account is suspended or restored, before the answer.
	followSuspensions func(ctx context.Context) error
	// recount, if set, lists where the domain's stored totals differ from the rows that they count.
	recount func(ctx context.Context) ([]string, error)
	// published, if set, adds the domain's events to the front page's lists.
	published func(ctx context.Context, lists map[string][]schedule.Listing) error
}

func (s *Server) followSuspensions(ctx context.Context) error {
	for _, f := range s.features {
		if f.followSuspensions != nil {
			if err := f.followSuspensions(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}
