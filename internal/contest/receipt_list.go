package contest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// A node keeps its newest list, and older ones up to this size in all. A ballot takes about 33 bytes.
const maxKeptListBytes = 128 << 20

const maxCountTime = 5 * time.Minute

// A PublicCount is all that anyone needs to redo a contest's totals.
type PublicCount struct {
	// Tag changes whenever the rest may.
	Tag string
	// CSV has every ballot's receipt, candidate and status, in order of receipt.
	CSV []byte
	PublicVoids
}

// publicCounts keeps the counts that a node has made, and makes one at a time. However many people ask,
// they then use one connection to SQL between them, and only until the count is made.
type publicCounts struct {
	making chan struct{}
	mu     sync.Mutex
	// kept has the most recently made first.
	kept []*PublicCount
}

func (p *publicCounts) find(tag string) *PublicCount {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.IndexFunc(p.kept, func(count *PublicCount) bool { return count.Tag == tag }); i >= 0 {
		return p.kept[i]
	}
	return nil
}

func (p *publicCounts) keep(newest *PublicCount) {
	const maxKept = 100
	p.mu.Lock()
	defer p.mu.Unlock()
	kept, size := []*PublicCount{newest}, len(newest.CSV)
	for _, older := range p.kept {
		if size += len(older.CSV); size <= maxKeptListBytes && len(kept) < maxKept {
			kept = append(kept, older)
		}
	}
	p.kept = kept
}

// countTag names a contest's ballots and their status. Only a new ballot or an edit changes them.
func countTag(c Contest) string {
	return fmt.Sprintf("%d-%d-%d-%d", c.ID, c.CreatedAt, c.Version, c.lastBallot())
}

// PublicCount gives the ballots of a contest that has closed and shows its results. Callers share it,
// and must not change it.
func (s *Service) PublicCount(ctx context.Context, id int64) (*PublicCount, error) {
	c, err := s.published(ctx, id)
	if err != nil {
		return nil, err
	}
	if count := s.counts.find(countTag(c)); count != nil {
		return count, nil
	}
	select {
	case s.counts.making <- struct{}{}:
		defer func() { <-s.counts.making }()
	case <-ctx.Done():
		return nil, ledger.ErrOverloaded
	}
	if count := s.counts.find(countTag(c)); count != nil {
		return count, nil
	}
	// Hanging up must not make the next reader start again.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), maxCountTime)
	defer cancel()
	count, err := s.makeCount(ctx, c)
	if err != nil {
		return nil, err
	}
	if now, err := loadContest(ctx, s.db, id); err != nil || countTag(now) != count.Tag {
		return nil, cmp.Or[error](err, ledger.ErrUnavailable.Saying("The contest changed while its ballots were being listed. Try again."))
	}
	s.counts.keep(count)
	return count, nil
}

// makeCount reads in pages, so that it holds no connection for long.
func (s *Service) makeCount(ctx context.Context, c Contest) (*PublicCount, error) {
	type line struct {
		receipt   receiptBytes
		candidate int64
		status    Status
	}
	m, lines := s.maskOf(c.ID), make([]line, 0, c.ballots)
	count := &PublicCount{Tag: countTag(c), PublicVoids: PublicVoids{Voids: []PublicVoid{}}}
	for after, before := int64(0), -1; len(lines) > before; {
		before = len(lines)
		page := Selection{}.of(c.ID, sql(`SELECT id, candidate_id, `+ballotStatus+`, `+isCoveredByVoid)).
			add(`AND id > ? ORDER BY id LIMIT ?`, after, exportPageSize)
		err := page.each(ctx, s.db, func(row store.Row) error {
			var l line
			var covered bool
			if err := row.Scan(&after, &l.candidate, &l.status, &covered); err != nil {
				return err
			}
			if l.status == Voided && !covered {
				count.Blocked++
			}
			l.receipt = m.receipt(after)
			lines = append(lines, l)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(lines, func(a, b line) int { return bytes.Compare(a.receipt[:], b.receipt[:]) })
	count.CSV = []byte("receipt,candidate_id,status\n")
	for _, l := range lines {
		count.CSV = fmt.Appendf(count.CSV, "%s,%d,%s\n", l.receipt, l.candidate, l.status)
	}

	voids, err := s.Voids(ctx, c.ID)
	for _, v := range voids {
		count.Voids = append(count.Voids, v.public())
	}
	return count, err
}
