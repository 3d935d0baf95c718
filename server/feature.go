package server

import "context"

// A feature is all that the server offers of one domain.
type feature struct {
	routes []route
	topics []topic
	// run is background work, if any. It returns nil when its context ends.
	run func(ctx context.Context) error
	// recount, if set, lists where the domain's stored totals differ from the rows that they count.
	recount func(ctx context.Context) ([]string, error)
	// published, if set, adds how many of the domain's events the public can see.
	published func(ctx context.Context, counts map[string]int64) error
}
