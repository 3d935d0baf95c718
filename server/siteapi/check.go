package siteapi

import (
	"context"
	"errors"

	"hubbub/internal/ledger"
)

// One lost key can cause a million problems.
const maxProblemsListed = 50

// A Report is what Check found.
type Report struct {
	// Found is how many problems there are, and Problems lists the first of them.
	Found    int      `json:"found"`
	Problems []string `json:"problems"`
	// Compared is how many partitions were compared with Redis.
	Compared int `json:"compared"`
	// Busy names those that were not, because their writes never paused.
	Busy []string `json:"busy"`
}

func (r *Report) add(prefix string, problems []string) {
	r.Found += len(problems)
	for _, problem := range problems[:min(len(problems), maxProblemsListed-len(r.Problems))] {
		r.Problems = append(r.Problems, prefix+problem)
	}
}

// Check recounts SQL and, if asked, compares Redis with it. It changes neither.
func (s *Site) Check(ctx context.Context, compareRedis bool, progress func(done, total int64)) (Report, error) {
	var partitions []ledger.Partition
	report, done := Report{Problems: []string{}, Busy: []string{}}, 0
	if compareRedis {
		var err error
		if partitions, err = s.api.Ledger.Partitions(ctx); err != nil {
			return report, err
		}
	}
	step := func() {
		done++
		progress(int64(done), int64(len(s.api.Features)+len(partitions)))
	}
	for _, f := range s.api.Features {
		if f.Recount != nil {
			problems, err := f.Recount(ctx)
			if err != nil {
				return report, err
			}
			report.add("", problems)
		}
		step()
	}
	for _, p := range partitions {
		switch differences, err := s.api.Ledger.Compare(ctx, p); {
		case errors.Is(err, ledger.ErrNeverStill):
			report.Busy = append(report.Busy, string(p))
		case err != nil:
			return report, err
		default:
			report.add(string(p)+": ", differences)
			report.Compared++
		}
		step()
	}
	return report, nil
}
