package contest

import (
	"cmp"
	"context"
	"math"
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/search"
	"hubbub/internal/store"
)

// A Sort is an order of the gallery.
type Sort string

// The orders. Equals go by number.
const (
	ByNumber Sort = "number"
	ByName   Sort = "name"
	ByVotes  Sort = "votes"

	// byID caches candidates one at a time, for share links and the projector.
	byID Sort = "id"
)

// The cache holds pages of this size alone, and requests are cut from them, so it never holds more
// than two copies of a contest for each order: one whole, and one by category.
const cachedPageSize = 100

// A GalleryQuery asks for part of the gallery.
type GalleryQuery struct {
	event.Page
	Sort   Sort
	Search string
	// Category and CategoryID are two ways to keep to one category.
	Category   string
	CategoryID *int64
	// All adds the disqualified and each Photo, if operators ask.
	All bool
}

// A listing is one order of all the candidates, or of one category's.
type listing struct {
	sort     Sort
	category int64
}

const everyCategory = -1

// listing also says how many candidates stand in it.
func (g GalleryQuery) listing(c Contest) (listing, int64) {
	var category Category
	var found bool
	switch {
	case g.CategoryID != nil:
		category, found = c.Categories.withID(*g.CategoryID)
	case g.Category != "":
		category, found = c.Categories.Named(g.Category)
	default:
		return listing{g.Sort, everyCategory}, c.Candidates
	}
	return listing{g.Sort, either(found, category.ID, math.MaxInt64)}, category.Candidates
}

// A CandidatePage is part of the gallery, and the size of the whole.
type CandidatePage struct {
	Candidates []Candidate `json:"candidates"`
	Total      int64       `json:"total"`
}

// Candidates lists the gallery: from Redis or the node's ranking, except for searches and the operators' whole list.
func (s *Service) Candidates(ctx context.Context, id int64, audience event.Audience, q GalleryQuery) (CandidatePage, error) {
	q.Sort, q.All = cmp.Or(q.Sort, ByNumber), q.All && audience == event.Operators
	err := cmp.Or(event.OneOf("sort", q.Sort, ByNumber, ByName, ByVotes), checkText("q", q.Search, maxSearchLength))
	if err != nil {
		return CandidatePage{}, err
	}
	b, err := s.readLive(ctx, id, audience, nil)
	_, total := q.listing(b.Contest)
	switch {
	case err != nil:
		return CandidatePage{}, err
	case q.Sort == ByVotes && b.hidesResultsFrom(audience):
		return CandidatePage{}, ErrResultsHidden
	case q.Sort == ByVotes && !q.All:
		return s.ranked(ctx, b, audience, q)
	case q.isSearch() || q.All:
		return s.search(ctx, id, q)
	case q.Offset >= int(total):
		return CandidatePage{Candidates: []Candidate{}, Total: total}, nil
	}
	candidates, err := s.cutFromPages(ctx, b, q)
	return CandidatePage{Candidates: candidates, Total: total}, err
}

func (g GalleryQuery) isSearch() bool { return len(search.Parse(g.Search)) > 0 }

func (s *Service) search(ctx context.Context, id int64, q GalleryQuery) (CandidatePage, error) {
	return costlySnapshot(ctx, s, id, func(tx *store.Tx, c Contest) (page CandidatePage, err error) {
		if page.Candidates, err = q.read(ctx, tx, c); err != nil {
			return page, err
		}
		page.Total, err = q.narrow(c, sql(`SELECT count(*) FROM candidates WHERE contest_id = ?`, id)).count(ctx, tx)
		return page, err
	})
}

// costlySnapshot is event.Snapshot for what goes through every candidate.
func costlySnapshot[T any](ctx context.Context, s *Service, id int64, read func(*store.Tx, Contest) (T, error)) (T, error) {
	return ledger.CostlyRead(ctx, s.ledger, func() (T, error) { return event.Snapshot(ctx, s.db, id, loadContest, read) })
}

func (g GalleryQuery) narrow(c Contest, q query) query {
	list, _ := g.listing(c)
	found, args := search.Parse(g.Search).SQL("search", "number", q.args)
	q.args = args
	return q.add(`AND `+found).addIf(!g.All, `AND NOT disqualified`).addIf(list.category != everyCategory, `AND category_id = ?`, list.category)
}

// read sorts by votes only for the operators' whole list, from which no result is hidden.
func (g GalleryQuery) read(ctx context.Context, tx *store.Tx, c Contest) ([]Candidate, error) {
	q, order := candidatesOf(c.ID), `ORDER BY number`
	switch g.Sort {
	case ByName:
		order = `ORDER BY name_order, number`
	case ByVotes:
		q, order = rankingOf(c.ID), rankingOrder
	}
	candidates, err := g.narrow(c, q).add(order).within(g.Page).candidates(ctx, tx)
	if !g.All {
		candidates = forPublic(candidates)
	}
	return candidates, err
}

func (s *Service) cutFromPages(ctx context.Context, b liveContest, q GalleryQuery) ([]Candidate, error) {
	var parts []int64
	list, total := q.listing(b.Contest)
	first, end := q.Offset/cachedPageSize, min(q.Offset+q.Limit, int(total))
	for part := first; part*cachedPageSize < end; part++ {
		parts = append(parts, int64(part))
	}
	candidates, err := s.cachedPages(ctx, b, list, parts, func(tx *store.Tx, c Contest) (map[int64][]Candidate, error) {
		whole := q
		whole.Page = event.Page{Offset: first * cachedPageSize, Limit: len(parts) * cachedPageSize}
		candidates, err := whole.read(ctx, tx, c)
		pages := map[int64][]Candidate{}
		for page := range slices.Chunk(candidates, cachedPageSize) {
			pages[int64(first+len(pages))] = page
		}
		return pages, err
	})
	candidates = candidates[min(q.Offset%cachedPageSize, len(candidates)):]
	return candidates[:min(q.Limit, len(candidates))], err
}

// Lookup gives those of some candidates that exist, in the order asked, disqualified or not.
func (s *Service) Lookup(ctx context.Context, id int64, audience event.Audience, ids []int64) ([]Candidate, error) {
	if err := checkIDs(ids); err != nil {
		return nil, err
	}
	b, err := s.readLive(ctx, id, audience, nil)
	if err != nil {
		return nil, err
	}
	return s.lookUp(ctx, b, ids)
}

func (s *Service) lookUp(ctx context.Context, b liveContest, ids []int64) ([]Candidate, error) {
	if len(ids) == 0 {
		return []Candidate{}, nil
	}
	return s.cachedPages(ctx, b, listing{sort: byID}, ids, func(tx *store.Tx, _ Contest) (map[int64][]Candidate, error) {
		// As in talliesOfSome, the contest is hidden from the planner.
		candidates, err := sql(selectCandidates+` FROM candidates WHERE contest_id + 0 = ? AND id = ANY(?)`, b.ID, ids).candidates(ctx, tx)
		pages := map[int64][]Candidate{}
		for _, c := range forPublic(candidates) {
			pages[c.ID] = []Candidate{c}
		}
		return pages, err
	})
}

// cachedPages joins numbered pages. If Redis lacks one, they are all read from SQL and put back.
func (s *Service) cachedPages(ctx context.Context, b liveContest, list listing, parts []int64,
	read func(tx *store.Tx, c Contest) (map[int64][]Candidate, error),
) ([]Candidate, error) {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = pageKey(decimal(b.Version), list, part)
	}
	values, err := s.ledger.Store().Redis.MGet(ctx, fullNames(s.ledger.Keyspace(Partition(b.ID)), names)...).Result()
	if joined, whole := s.joinPages(values); err != nil || whole {
		return joined, err
	}
	var current bool
	pages, err := event.Snapshot(ctx, s.db, b.ID, loadContest, func(tx *store.Tx, c Contest) (map[int64][]Candidate, error) {
		current = c.Version == b.Version
		return read(tx, c)
	})
	joined, fresh := []Candidate{}, map[string]string{}
	for i, part := range parts {
		if page, exists := pages[part]; exists {
			joined, fresh[names[i]] = append(joined, page...), string(event.Encode(page))
		}
	}
	if err != nil || !current {
		return joined, err
	}
	return joined, s.ledger.Cache(ctx, Partition(b.ID), b.seen, cacheLife, fresh)
}

func (s *Service) joinPages(values []any) (joined []Candidate, whole bool) {
	for _, value := range values {
		text, _ := value.(string)
		page, err := s.pages.decode(text)
		if err != nil {
			return nil, false
		}
		joined = append(joined, page...)
	}
	return joined, true
}
