package contest

import (
	"cmp"
	"context"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// MaxFinalists bounds a final, ties included.
const MaxFinalists = 1000

// What becomes of all who share a rank across the cut. No tie is ever broken.
const (
	TiesInclude = "include"
	TiesExclude = "exclude"
)

// Refusals of a final.
var (
	ErrNoFinalists      = fault.Conflict("no_finalists", "Nobody would be in this final.")
	ErrTooManyFinalists = fault.Conflict("too_many_finalists", "With ties, this final would have over "+decimal(MaxFinalists)+" candidates.")
)

// A Cut says who goes through to a final, from each category.
type Cut struct {
	Top   int64  `json:"top"`
	Ties  string `json:"ties"`
	Title string `json:"title"`
	// KeepCodes makes the ballot codes and the roster good in the final too.
	KeepCodes bool `json:"keep_codes"`
}

// A Final is a new contest, and its candidates as they stand in the old one.
type Final struct {
	ID        int64       `json:"id,omitempty"`
	Finalists []Candidate `json:"finalists"`
	// Tied counts those who share a rank across the cut.
	Tied int `json:"tied"`
	Undecided
	// CouldChangeFinalists says that provisional ballots could change who goes through.
	CouldChangeFinalists bool `json:"could_change_finalists"`
}

// PreviewFinal says who would go through.
func (s *Service) PreviewFinal(ctx context.Context, id int64, cut Cut) (Final, error) {
	cut.Ties = cmp.Or(cut.Ties, TiesInclude)
	if err := cmp.Or(event.CheckCount("top", cut.Top, MaxFinalists), event.OneOf("ties", cut.Ties, TiesInclude, TiesExclude)); err != nil {
		return Final{}, err
	}
	var final Final
	top, err := event.Snapshot(ctx, s.db, id, loadContest, func(tx *store.Tx, c Contest) ([]Candidate, error) {
		contenders, err := readContenders(ctx, tx, id)
		if err != nil {
			return nil, err
		}
		final.Undecided, final.CouldChangeFinalists = contenders.undecided(c), contenders.couldChangeTop(cut.Top)
		return rankingOf(id).add(`AND NOT disqualified AND place <= ? `+rankingOrder, cut.Top).candidates(ctx, tx)
	})
	if err != nil {
		return Final{}, err
	}
	for _, rivals := range splitByCategory(top) {
		if int64(len(rivals)) > cut.Top {
			clearOfTie := int(rivals[len(rivals)-1].Rank) - 1
			if final.Tied += len(rivals) - clearOfTie; cut.Ties == TiesExclude {
				rivals = rivals[:clearOfTie]
			}
		}
		final.Finalists = append(final.Finalists, rivals...)
	}
	switch {
	case len(final.Finalists) == 0:
		return Final{}, ErrNoFinalists
	case len(final.Finalists) > MaxFinalists:
		return Final{}, ErrTooManyFinalists
	}
	return final, nil
}

// StartFinal makes a draft at zero from the top of a contest, with its address rules, and its settings but for the times
// and submissions.
func (s *Service) StartFinal(ctx context.Context, request ledger.Request, id int64, cut Cut) (Final, error) {
	final, err := s.PreviewFinal(ctx, id, cut)
	if err != nil {
		return Final{}, err
	}
	source, err := loadContest(ctx, s.db, id)
	if err != nil {
		return Final{}, err
	}
	draft := creation{Contest: source.successor(cut.Title, final.Finalists), Finalists: final.Finalists, Tied: final.Tied}
	draft.FinalOf, draft.SubmissionSettings = id, SubmissionSettings{}
	draft, err = s.create(ctx, request, draft, func(tx *store.Tx, finalID int64) error {
		if cut.KeepCodes {
			if err := participant.Copy(ctx, tx, Partition(id), Partition(finalID)); err != nil {
				return err
			}
		}
		if err := participant.CopyAddressRules(ctx, tx, Partition(id), Partition(finalID)); err != nil {
			return err
		}
		return copyCandidates(ctx, tx, id, finalID, final.Finalists)
	})
	final.ID, final.Finalists, final.Tied = draft.ID, draft.Finalists, draft.Tied
	return final, err
}

const maxLinkedFinals = 20

var errFinalSubmissions = fault.InvalidField("submissions", "cannot be taken by a final, whose candidates come from its heat")

// A FinalLink leads from a heat to one of its finals.
type FinalLink struct {
	ID    int64  `json:"id"`
	Title string `json:"title"`
}

// finalsOf lists a heat's published finals, newest first. A listed heat does not give away an unlisted
// final, such as a jury's. An unlisted one does, since only those who were invited can read it.
func finalsOf(ctx context.Context, tx *store.Tx, heat Contest) ([]FinalLink, error) {
	return store.All(ctx, tx, func(row store.Row) (link FinalLink, err error) {
		err = row.Scan(&link.ID, &link.Title)
		return link, err
	}, `SELECT id, title FROM contests WHERE final_of = $1 AND final_of <> 0 AND state <> 'draft' AND (listed OR NOT $2)
		ORDER BY id DESC LIMIT $3`, heat.ID, heat.Listed, maxLinkedFinals)
}

// showInHeat gives those who watch a final's heat a new snapshot, and with it the link. Should that fail, the
// final's own change stands, and their next snapshot has it.
func (s *Service) showInHeat(ctx context.Context, final Contest) {
	if final.FinalOf == 0 || final.State == event.Draft {
		return
	}
	_, _ = edit(context.WithoutCancel(ctx), s, ledger.Request{}, final.FinalOf, "finals_changed", func(e *editor) (FinalLink, error) {
		e.keepVersion()
		return FinalLink{ID: final.ID, Title: final.Title}, nil
	})
}

// HeatOf implements participant.HeatHost.
func (h host) HeatOf(ctx context.Context, id int64) (int64, error) {
	c, err := h.Get(ctx, id, event.Operators)
	return c.FinalOf, err
}
