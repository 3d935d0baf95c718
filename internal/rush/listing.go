package rush

import (
	"bytes"
	"cmp"
	"context"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/label"
	"hubbub/internal/ledger"
	"hubbub/internal/lottery"
	"hubbub/internal/money"
	"hubbub/internal/store"
)

// A PlateQuery selects a page of plates. An empty filter selects all.
type PlateQuery struct {
	label.Search
	Tier, State string
	Page        event.Page
	// Spread picks the page at random, so that a crowd does not fight over the same few plates.
	Spread bool
}

// A Plate is a released plate.
type Plate struct {
	ID    int    `json:"id"`
	Plate string `json:"plate"`
	Tier  string `json:"tier"`
	State string `json:"state"`
	// Price is its own, or else the rush's.
	Price money.Text `json:"price,omitempty"`
	// Wanted is set while a lottery takes tickets.
	Wanted *int64 `json:"wanted,omitempty"`
}

// A PlatePage has the Total of the matches, and the Counts of the whole rush.
type PlatePage struct {
	Plates []Plate `json:"plates"`
	Total  int     `json:"total"`
	Page   int     `json:"page"`
	Counts Counts  `json:"counts"`
}

var (
	stateNames   = map[byte]string{letterFree: "free", letterHeld: "held", letterSold: "sold"}
	stateLetters = map[string]byte{"free": letterFree, "held": letterHeld, "sold": letterSold}
)

func (q PlateQuery) check() error {
	if len(q.Contains)+len(q.Ends)+len(q.Without) > maxTypedBytes {
		return fault.InvalidField("q", "must be shorter")
	}
	return cmp.Or(
		event.OneOf("tier", cmp.Or(q.Tier, TierNormal), TierNormal, TierPremium),
		event.OneOf("state", cmp.Or(q.State, "free"), "free", "held", "sold"),
	)
}

// Plates lists released plates in order of id. It reads Redis once, and SQL only when the plates have changed.
func (s *Service) Plates(ctx context.Context, id int64, query PlateQuery) (PlatePage, error) {
	if err := query.check(); err != nil {
		return PlatePage{}, err
	}
	plates, err := s.catalogs.cached(ctx, id)
	for attempt := 0; err == nil; attempt++ {
		if page, current, err := s.platesFrom(ctx, id, plates, query); current || err != nil {
			return page, err
		}
		if attempt > 0 {
			// The catalog was fresh, so it is Redis that has yet to follow SQL. A script waits for that.
			if err := s.sweep(ctx, id); err != nil {
				return PlatePage{}, err
			}
		}
		plates, err = s.catalogs.current(ctx, id)
	}
	return PlatePage{}, err
}

// platesFrom reports false if the catalog and Redis are at different versions of the stock.
func (s *Service) platesFrom(ctx context.Context, id int64, plates *catalog, query PlateQuery) (PlatePage, bool, error) {
	var page PlatePage
	var ids []int
	pick := func(board string) ([]int, error) {
		if query.Search == (label.Search{}) {
			return page.pick(plates, query, board), nil
		}
		return ledger.CostlyRead(ctx, s.ledger, func() ([]int, error) { return page.pick(plates, query, board), nil })
	}
	first, last := 1, len(plates.labels)
	var err error
	if query.State == "" {
		// The page does not depend on the board, so only its own part of that is read.
		if ids, err = pick(""); err != nil {
			return page, false, err
		} else if len(ids) > 0 {
			first, last = ids[0], ids[len(ids)-1]
		}
	}
	board, err := s.readBoard(ctx, id, first, last)
	if err != nil || board.stock != plates.stock {
		return page, false, err
	}
	if len(board.letters) != last-first+1 {
		return page, false, s.ledger.Rebuild(ctx, Partition(id))
	}
	if query.State != "" {
		if ids, err = pick(board.letters); err != nil {
			return page, false, err
		}
	}
	page.Counts, page.Plates = board.counts, make([]Plate, len(ids))
	for i, plate := range ids {
		page.Plates[i] = Plate{ID: plate, Plate: plates.label(plate), Tier: plates.tier(plate), State: stateNames[board.letters[plate-first]], Price: plates.price(plate)}
	}
	if board.takesTickets {
		err = s.addDemand(ctx, id, page.Plates, ids)
	}
	return page, true, err
}

// pick sets the page's number and total, and returns its plates.
func (p *PlatePage) pick(plates *catalog, query PlateQuery, board string) (ids []int) {
	matches, page, size := query.matcher(plates, board), query.Page, len(plates.labels)
	p.Total = size
	if matches != nil {
		p.Total = 0
		for plate := 1; plate <= size; plate++ {
			if matches(plate) {
				p.Total++
			}
		}
	}
	if query.Spread {
		page.Offset = page.Limit * rand.IntN(max(1, p.Total/page.Limit)) // a full page, if there is one
	}
	p.Page = page.Offset/page.Limit + 1

	plate, skip := 1, page.Offset
	if matches == nil {
		plate, skip = 1+skip, 0
	}
	for wanted := min(page.Limit, p.Total-page.Offset); len(ids) < wanted; plate++ {
		if matches == nil || matches(plate) {
			if skip--; skip < 0 {
				ids = append(ids, plate)
			}
		}
	}
	return ids
}

// matcher is nil if every plate matches.
func (q PlateQuery) matcher(plates *catalog, board string) func(plate int) bool {
	found := plates.index.Matcher(q.Search)
	if q.Tier == "" && q.State == "" && len(plates.withdrawn) == 0 {
		return found
	}
	premium, letter := q.Tier == TierPremium, stateLetters[q.State]
	return func(plate int) bool {
		return !plates.isWithdrawn(plate) &&
			(q.State == "" || board[plate-1] == letter) && (q.Tier == "" || plates.premium[plate-1] == premium) && (found == nil || found(plate))
	}
}

// A boardPart is the letters of a run of plates.
type boardPart struct {
	stock        int64
	counts       Counts
	letters      string
	takesTickets bool
}

func (s *Service) readBoard(ctx context.Context, id int64, first, last int) (boardPart, error) {
	var fields *redis.SliceCmd
	var letters, cached *redis.StringCmd
	status, err := s.ledger.Read(ctx, Partition(id), func(pipe redis.Pipeliner, keys ledger.Keyspace) {
		fields = pipe.HMGet(ctx, keys.Key(keyRush), "stock", "free", "held", "sold", "phase")
		letters = pipe.GetRange(ctx, keys.Key(keyBoard), int64(first-1), int64(last-1))
		cached = pipe.Get(ctx, keys.Key(keyLastBoard))
	})
	if err != nil {
		return boardPart{}, err
	}
	if status.Retired {
		part, err := s.lastBoard(ctx, id, status, cached.Val())
		part.letters = part.letters[min(first-1, len(part.letters)):min(last, len(part.letters))]
		return part, err
	}
	// A lost key reads as zeros. The caller then finds no catalog to match, and its sweep has the rush rebuilt.
	var numbers [4]int64
	for i, field := range fields.Val()[:len(numbers)] {
		text, _ := field.(string)
		numbers[i], _ = strconv.ParseInt(text, 10, 64)
	}
	return boardPart{
		stock: numbers[0], counts: Counts{Free: numbers[1], Held: numbers[2], Sold: numbers[3]}, letters: letters.Val(),
		takesTickets: fields.Val()[len(numbers)] == string(lottery.TakingTickets),
	}, nil
}

const lastBoardLife = 10 * time.Minute

// lastBoard gives the whole board of a rush that has left Redis, from the cache or else from SQL.
func (s *Service) lastBoard(ctx context.Context, id int64, seen ledger.Status, cached string) (part boardPart, err error) {
	if stock, letters, found := strings.Cut(cached, " "); found {
		sold := int64(strings.Count(letters, string(letterSold)))
		part = boardPart{letters: letters, counts: Counts{Free: int64(strings.Count(letters, string(letterFree))), Sold: sold}}
		part.stock, err = strconv.ParseInt(stock, 10, 64)
		return part, err
	}
	part, err = event.Snapshot(ctx, s.db, id, readRush, func(tx *store.Tx, r rushRow) (boardPart, error) {
		letters, err := committedBoard(ctx, tx, r)
		return boardPart{stock: r.stock, counts: r.Counts, letters: letters}, err
	})
	if err != nil {
		return part, err
	}
	return part, s.ledger.Cache(ctx, Partition(id), seen, lastBoardLife, map[string]string{keyLastBoard: strconv.FormatInt(part.stock, 10) + " " + part.letters})
}

func committedBoard(ctx context.Context, tx *store.Tx, r rushRow) (string, error) {
	board := bytes.Repeat([]byte{letterFree}, int(r.lastPlate()))
	if _, err := markWithdrawn(ctx, tx, r, board); err != nil {
		return "", err
	}
	err := tx.Each(ctx, func(row store.Row) error {
		var plate int
		var state HoldState
		if err := row.Scan(&plate, &state); err != nil {
			return err
		}
		board[plate-1] = state.letter()
		return nil
	}, `SELECT plate, state FROM rush_holds WHERE rush = $1 AND `+hasPlate, r.ID)
	return string(board), err
}
