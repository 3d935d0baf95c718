package server

import (
	"context"
	"fmt"

	"hubbub/internal/ledger"
)

// A feature is all that the server offers of one domain.
type feature struct {
	routes []route
	topics []topic
	// run is background work, if any. It returns nil when its context ends.
	run func(ctx context.Context) error
	// recount, if set, lists where the domain's stored totals differ from the rows that they count.
	recount func(ctx context.Context) ([]string, error)
}

// A Report is what Check found.
type Report struct {
	// Problems is empty when all is well.
	Problems []string `json:"problems"`
	// Compared is how many partitions were compared with Redis.
	Compared int `json:"compared"`
}

// Check recounts SQL and, if asked, compares Redis with it. It changes neither.
func (s *Server) Check(ctx context.Context, compareRedis bool, progress func(done, total int64)) (Report, error) {
	var partitions []ledger.Partition
	report, done := Report{Problems: []string{}}, 0
	if compareRedis {
		var err error
		if partitions, err = s.ledger.Partitions(ctx); err != nil {
			return report, err
		}
	}
	step := func() {
		done++
		progress(int64(done), int64(len(s.features)+len(partitions)))
	}
	for _, f := range s.features {
		if f.recount != nil {
			problems, err := f.recount(ctx)
			if err != nil {
				return report, err
			}
			report.Problems = append(report.Problems, problems...)
		}
		step()
	}
	for _, p := range partitions {
		differences, err := s.ledger.Compare(ctx, p)
		if err != nil {
			return report, err
		}
		for _, difference := range differences {
			report.Problems = append(report.Problems, fmt.Sprintf("%s: %s", p, difference))
		}
		report.Compared++
		step()
	}
	return report, nil
}
