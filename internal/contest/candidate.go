package contest

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"hubbub/internal/fault"
	"hubbub/internal/search"
	"hubbub/internal/store"
)

// MaxCandidates bounds one contest.
const MaxCandidates = 50_000

// Refusals of a change to the candidates.
var (
	ErrTooManyCandidates = fault.Conflict("too_many_candidates", "A contest may have "+decimal(MaxCandidates)+" candidates.")
	ErrHasBallots        = fault.Conflict("has_ballots", "Candidates with ballots cannot be removed. Disqualify them instead.")
)

// A Candidate is one who can be voted for.
type Candidate struct {
	ID           int64  `json:"id"`
	Number       int64  `json:"number"`
	Name         string `json:"name"`
	Occupation   string `json:"occupation"`
	Category     string `json:"category"`
	CategoryID   int64  `json:"category_id"`
	PhotoURL     string `json:"photo_url"`
	Disqualified bool   `json:"disqualified,omitempty"`
	// Photo is the link or file name that the organiser gave. The public is not told it.
	Photo string `json:"photo,omitempty"`
	// Votes and Rank are set only in a ranking. Rank is within the category, and the disqualified have none.
	Votes *int64 `json:"votes,omitempty"`
	Rank  int64  `json:"rank,omitempty"`

	upload string
}

// forPublic blanks what only operators are told, in place.
func forPublic(candidates []Candidate) []Candidate {
	for i := range candidates {
		candidates[i].Photo, candidates[i].upload = "", ""
	}
	return candidates
}

const (
	candidateColumns = `contest_id, id, number, name, occupation, category, category_id, photo, upload, disqualified`
	selectCandidates = `SELECT ` + candidateColumns + `, NULL, 0`
	selectRanking    = `SELECT ` + candidateColumns + `, votes, CASE WHEN disqualified THEN 0 ELSE place END FROM (
		SELECT candidates.*, coalesce(votes, 0) AS votes,
			rank() OVER (PARTITION BY category_id ORDER BY disqualified, coalesce(votes, 0) DESC) AS place
		FROM candidates LEFT JOIN tallies ON candidate_id = id WHERE contest_id = ?) AS ranking`
	rankingOrder = `ORDER BY ` + categoryOrder + `, place, number`
)

// candidatesOf and rankingOf start queries for Candidates. More conditions may follow.
func candidatesOf(contest int64) query {
	return sql(selectCandidates+` FROM candidates WHERE contest_id = ?`, contest)
}

func rankingOf(contest int64) query { return sql(selectRanking+` WHERE TRUE`, contest) }

func scanCandidate(row store.Row) (c Candidate, err error) {
	var contest int64
	err = row.Scan(&contest, &c.ID, &c.Number, &c.Name, &c.Occupation, &c.Category, &c.CategoryID,
		&c.Photo, &c.upload, &c.Disqualified, &c.Votes, &c.Rank)
	if c.upload != "" {
		c.PhotoURL = photoURL(contest, c.upload)
	} else if isLink(c.Photo) {
		c.PhotoURL = c.Photo
	}
	return c, err
}

func (q query) candidates(ctx context.Context, from store.Querier) ([]Candidate, error) {
	return store.All(ctx, from, scanCandidate, q.sql, q.args...)
}

func loadCandidate(ctx context.Context, tx *store.Tx, contest, id int64) (Candidate, error) {
	c, err := scanCandidate(candidatesOf(contest).add(`AND id = ?`, id).row(ctx, tx))
	return c, store.OrMissing(err, ErrUnknownCandidate)
}

// saveCandidates inserts or overwrites candidates, with the columns by which they are sorted and found.
func saveCandidates(ctx context.Context, tx *store.Tx, contest int64, candidates ...Candidate) error {
	// This collation puts Han characters in the order of their pinyin, and other scripts as usual.
	collator, keys := collate.New(language.Chinese), new(collate.Buffer)
	rows := store.Upsert("candidates", "id",
		"contest_id, number, name, occupation, category, category_id, photo, upload, disqualified, name_order, search")
	for _, c := range candidates {
		rows.Add(c.ID, contest, c.Number, c.Name, c.Occupation, c.Category, c.CategoryID, c.Photo, c.upload, c.Disqualified,
			collator.KeyFromString(keys, c.Name), search.Key(c.Name, c.Occupation))
	}
	return tx.Insert(ctx, rows)
}

// insertCandidates stores numbered candidates. Those without an id get one, in the order of their numbers.
func insertCandidates(ctx context.Context, tx *store.Tx, contest int64, added []Candidate) error {
	var fresh []*Candidate
	for i := range added {
		if added[i].ID == 0 {
			fresh = append(fresh, &added[i])
		}
	}
	slices.SortFunc(fresh, func(a, b *Candidate) int { return cmp.Compare(a.Number, b.Number) })
	newest, err := sql(`UPDATE candidate_ids SET newest = newest + ? RETURNING newest`, len(fresh)).count(ctx, tx)
	if err != nil {
		return err
	}
	for i, c := range fresh {
		c.ID = newest - int64(len(fresh)-i-1)
	}
	return saveCandidates(ctx, tx, contest, added...)
}

// checkRoom refuses more candidates than the contest may have. It counts them only if the highest number leaves that open.
func (e *editor) checkRoom(ctx context.Context, more int64) error {
	if e.lastNumber+more <= MaxCandidates {
		return nil
	}
	present, err := sql(`SELECT count(*) FROM candidates WHERE contest_id = ?`, e.ID).count(ctx, e.Tx)
	if err == nil && present+more > MaxCandidates {
		return ErrTooManyCandidates
	}
	return err
}
