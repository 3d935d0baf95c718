package contest

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"hubbub/internal/event"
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

const (
	// The cache holds pages of this size alone, and requests are cut from them, so it never holds more
	// than one copy of a contest for each order.
	cachedPageSize = 100
	// A ranking is out of date with the next vote, so it is soon dropped.
	rankingLife = 5 * time.Second
)

// A Listing asks for part of the gallery.
type Listing struct {
	Window
	Sort   Sort
	Search string
	// All adds the disqualified and each Photo, if operators ask.
	All bool
}

// A Page is part of the gallery, and the size of the whole.
type Page struct {
	Candidates []Candidate `json:"candidates"`
	Total      int64       `json:"total"`
}

// Candidates lists the gallery: from Redis, except for searches and the operators' whole list.
func (s *Service) Candidates(ctx context.Context, id int64, audience Audience, listing Listing) (Page, error) {
	listing.Sort, listing.All = cmp.Or(listing.Sort, ByNumber), listing.All && audience == Operators
	err := cmp.Or(event.OneOf("sort", listing.Sort, ByNumber, ByName, ByVotes), checkText("q", listing.Search, maxSearchLength))
	if err != nil {
		return Page{}, err
	}
	b, err := s.readBoard(ctx, id, audience, nil)
	switch {
	case err != nil:
		return Page{}, err
	case listing.Sort == ByVotes && b.hidesResultsFrom(audience):
		return Page{}, ErrResultsHidden
	case len(search.Parse(listing.Search)) > 0 || listing.All:
		return s.search(ctx, id, listing)
	case listing.Offset >= b.Candidates:
		return Page{Candidates: []Candidate{}, Total: b.Candidates}, nil
	}
	candidates, err := s.cutFromPages(ctx, b, listing)
	return Page{Candidates: candidates, Total: b.Candidates}, err
}

func (s *Service) search(ctx context.Context, id int64, listing Listing) (page Page, err error) {
	if page.Candidates, err = listing.read(ctx, s.db, id); err != nil {
		return page, err
	}
	page.Total, err = listing.narrow(sql(`SELECT count(*) FROM candidates WHERE contest_id = ?`, id)).count(ctx, s.db)
	return page, err
}

func (l Listing) narrow(q query) query {
	found, args := search.Parse(l.Search).SQL("search", "number", q.args)
	q.args = args
	return q.add(`AND `+found).addIf(!l.All, `AND NOT disqualified`)
}

func (l Listing) read(ctx context.Context, from store.Querier, contest int64) ([]Candidate, error) {
	q, order := candidatesOf(contest), `ORDER BY number`
	switch l.Sort {
	case ByName:
		order = `ORDER BY name_order, number`
	case ByVotes:
		q, order = rankingOf(contest), `ORDER BY place, number`
	}
	candidates, err := l.narrow(q).add(order).within(l.Window).candidates(ctx, from)
	if !l.All {
		for i, c := range candidates {
			candidates[i] = c.public()
		}
	}
	return candidates, err
}

func (s *Service) cutFromPages(ctx context.Context, b board, listing Listing) ([]Candidate, error) {
	var parts []int64
	first, end := listing.Offset/cachedPageSize, min(listing.Offset+listing.Limit, b.Candidates)
	for part := first; part*cachedPageSize < end; part++ {
		parts = append(parts, part)
	}
	candidates, err := s.cachedPages(ctx, b, listing.Sort, parts, func(tx *store.Tx) (map[int64][]Candidate, error) {
		whole := Listing{Sort: listing.Sort, Window: Window{Offset: first * cachedPageSize, Limit: int64(len(parts)) * cachedPageSize}}
		candidates, err := whole.read(ctx, tx, b.ID)
		pages := map[int64][]Candidate{}
		for page := range slices.Chunk(candidates, cachedPageSize) {
			pages[first+int64(len(pages))] = page
		}
		return pages, err
	})
	candidates = candidates[min(listing.Offset%cachedPageSize, int64(len(candidates))):]
	return candidates[:min(listing.Limit, int64(len(candidates)))], err
}

// Lookup gives those of some candidates that exist, in the order asked, disqualified or not.
func (s *Service) Lookup(ctx context.Context, id int64, audience Audience, ids []int64) ([]Candidate, error) {
	if err := checkIDs(ids); err != nil {
		return nil, err
	}
	b, err := s.readBoard(ctx, id, audience, nil)
	if err != nil || len(ids) == 0 {
		return []Candidate{}, err
	}
	return s.cachedPages(ctx, b, byID, ids, func(tx *store.Tx) (map[int64][]Candidate, error) {
		candidates, err := candidatesOf(id).add(`AND id = ANY(?)`, ids).candidates(ctx, tx)
		pages := map[int64][]Candidate{}
		for _, c := range candidates {
			pages[c.ID] = []Candidate{c.public()}
		}
		return pages, err
	})
}

// pageVersion changes whenever a page in this order could.
func (c *Contest) pageVersion(sort Sort) string {
	if sort == ByVotes {
		return decimal(c.Version) + "." + decimal(c.ballots)
	}
	return decimal(c.Version)
}

// cachedPages joins numbered pages. If Redis lacks one, they are all read from SQL and put back.
func (s *Service) cachedPages(ctx context.Context, b board, sort Sort, parts []int64,
	read func(tx *store.Tx) (map[int64][]Candidate, error),
) ([]Candidate, error) {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = pageKey(b.pageVersion(sort), sort, part)
	}
	values, err := s.ledger.Store().Redis.MGet(ctx, fullNames(s.ledger.Keyspace(Partition(b.ID)), names)...).Result()
	if joined, whole := joinPages(values); err != nil || whole {
		return joined, err
	}
	var current bool
	pages, err := inspect(ctx, s, b.ID, func(tx *store.Tx, c Contest) (map[int64][]Candidate, error) {
		current = c.pageVersion(sort) == b.pageVersion(sort)
		return read(tx)
	})
	joined, fresh := []Candidate{}, map[string]string{}
	for i, part := range parts {
		if page, exists := pages[part]; exists {
			joined, fresh[names[i]] = append(joined, page...), string(encode(page))
		}
	}
	if err != nil || !current {
		return joined, err
	}
	life := cacheLife
	if sort == ByVotes && b.State == event.Open {
		life = rankingLife
	}
	return joined, s.ledger.Cache(ctx, Partition(b.ID), b.seen, life, fresh)
}

func joinPages(values []any) (joined []Candidate, whole bool) {
	for _, value := range values {
		var page []Candidate
		if text, _ := value.(string); json.Unmarshal([]byte(text), &page) != nil {
			return nil, false
		}
		joined = append(joined, page...)
	}
	return joined, true
}
