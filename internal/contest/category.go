package contest

import (
	"context"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// MaxCategories bounds one contest.
const MaxCategories = 200

// Refusals of a change to the categories.
var (
	ErrTooManyCategories = fault.Conflict("too_many_categories", "A contest may have "+decimal(MaxCategories)+" categories.")
	ErrUnknownCategory   = fault.NotFound("unknown_category", "This contest has no such category.")
	ErrCategoryTaken     = fault.Conflict("category_taken", "Another category has that name.")
	ErrCategoryFixed     = fault.Conflict("category_fixed", "A candidate with ballots cannot move to another category.")
)

// A Category is a contest within the contest, with its own ranking. It exists while it has a candidate.
// Candidates who have none, where others do, make up the one with no name and the id 0.
type Category struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	// Candidates counts those that are not disqualified.
	Candidates int64 `json:"candidates"`
}

// Categories are a contest's, in the order in which they came. They are stored as JSON in its row.
type Categories []Category

// Scan implements sql.Scanner.
func (all *Categories) Scan(stored any) error {
	return json.Unmarshal(fmt.Appendf(nil, "%s", stored), all)
}

// Value implements driver.Valuer.
func (all Categories) Value() (driver.Value, error) { return string(event.Encode(all)), nil }

// categoryKey is the same for names that differ only in case, width or spacing.
func categoryKey(name string) string {
	return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(name))), "")
}

// Named finds a category however its name is typed.
func (all Categories) Named(name string) (Category, bool) {
	key := categoryKey(name)
	return all.find(func(c Category) bool { return categoryKey(c.Name) == key })
}

func (all Categories) withID(id int64) (Category, bool) {
	return all.find(func(c Category) bool { return c.ID == id })
}

func (all Categories) find(wanted func(Category) bool) (Category, bool) {
	if i := slices.IndexFunc(all, wanted); i >= 0 {
		return all[i], true
	}
	return Category{}, false
}

// byCategory reports whether each category has an allowance of its own.
func (c *Contest) byCategory() bool { return len(c.Categories) > 0 && c.VotesPerCategory > 0 }

// allowance is how many votes a voter has in all. With an allowance for each category, VotesPerVoter
// limits their sum only if it is larger than one of them, so that its default of 1 is not in the way.
func (c *Contest) allowance() int64 {
	if !c.byCategory() {
		return c.VotesPerVoter
	}
	sum := c.VotesPerCategory * int64(len(c.Categories))
	return either(c.VotesPerVoter > c.VotesPerCategory, min(sum, c.VotesPerVoter), sum)
}

// assign puts each candidate in the category that they name, under its first spelling. It numbers new ones
// after those that there are.
func (all Categories) assign(candidates []Candidate) error {
	known, last := map[string]Category{"": {}}, int64(0)
	for _, c := range all {
		known[categoryKey(c.Name)], last = c, max(last, c.ID)
	}
	for i := range candidates {
		c := &candidates[i]
		key := categoryKey(c.Category)
		if _, found := known[key]; !found {
			last++
			known[key] = Category{ID: last, Name: c.Category}
		}
		c.CategoryID, c.Category = known[key].ID, known[key].Name
	}
	if len(known)-1 > MaxCategories {
		return ErrTooManyCategories
	}
	return nil
}

// countCategories reads a contest's categories off its candidates.
func countCategories(ctx context.Context, tx *store.Tx, contest int64) (Categories, error) {
	all, err := store.All(ctx, tx, func(row store.Row) (c Category, err error) {
		err = row.Scan(&c.ID, &c.Name, &c.Candidates)
		return c, err
	}, `SELECT category_id, category, count(*) FILTER (WHERE NOT disqualified) FROM candidates WHERE contest_id = $1
		GROUP BY category_id, category ORDER BY `+categoryOrder, contest)
	if len(all) == 1 && all[0].ID == 0 {
		return Categories{}, err
	}
	return all, err
}

// categoryOrder sorts candidates by category, with those who have none last.
const categoryOrder = `category_id = 0, category_id`

// splitByCategory takes candidates who are in that order.
func splitByCategory(candidates []Candidate) (groups [][]Candidate) {
	for i, c := range candidates {
		if i == 0 || c.CategoryID != candidates[i-1].CategoryID {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], c)
	}
	return groups
}

// followCategories brings the contest's list of them up to date with some candidates who were stored or removed.
func (e *editor) followCategories(ctx context.Context, changed ...Candidate) (err error) {
	if len(e.Categories) == 0 && !slices.ContainsFunc(changed, func(c Candidate) bool { return c.CategoryID != 0 }) {
		return nil
	}
	before := e.byCategory()
	if e.Categories, err = countCategories(ctx, e.Tx, e.ID); err != nil {
		return err
	}
	switch {
	case !e.hasBallots() || e.byCategory() == before:
		return nil
	case before:
		return fixed("categories", "The last category cannot go once there are ballots.")
	default:
		return fixed("category", "Categories would now change how many votes people have. Set votes_per_category to 0 first, so that they only group candidates.")
	}
}

// checkMove refuses a new category for a candidate whose ballots took slots in the old one.
func (e *editor) checkMove(ctx context.Context, before, after Candidate) error {
	if before.CategoryID == after.CategoryID || !e.byCategory() {
		return nil
	}
	voted, err := Selection{CandidateID: before.ID, current: true}.of(e.ID, sql(`SELECT 1`)).exists(ctx, e.Tx)
	return either[error](voted, ErrCategoryFixed, err)
}

const kindCategoryRenamed = "category_renamed"

type categoryRenamed struct {
	Category
	Was string `json:"was"`
}

// RenameCategory changes a name, and nothing else, so it works at any time.
func (s *Service) RenameCategory(ctx context.Context, request ledger.Request, id, category int64, name string) (Category, error) {
	if name = oneLine(name); categoryKey(name) == "" || checkText("name", name, maxCategoryLength) != nil {
		return Category{}, fault.InvalidField("name", "must have 1 to %d characters", maxCategoryLength)
	}
	done, err := edit(ctx, s, request, id, kindCategoryRenamed, func(e *editor) (done categoryRenamed, err error) {
		old, found := e.Categories.withID(category)
		if !found || category == 0 {
			return done, ErrUnknownCategory
		}
		if other, taken := e.Categories.Named(name); taken && other.ID != category {
			return done, ErrCategoryTaken
		}
		done.Category, done.Was = old, old.Name
		done.Name = name
		if _, err := e.Tx.Exec(ctx, `UPDATE candidates SET category = $3 WHERE contest_id = $1 AND category_id = $2`, id, category, name); err != nil {
			return done, err
		}
		if err := e.renameInSubmissions(ctx, old.Name, name); err != nil {
			return done, err
		}
		return done, e.followCategories(ctx)
	})
	return done.Category, err
}

// membersOf gives the ids of each category's standing candidates, by which a page ranks the tallies.
func membersOf(ctx context.Context, tx *store.Tx, contest int64) (map[int64][]int64, error) {
	members := map[int64][]int64{}
	return members, tx.Each(ctx, func(row store.Row) error {
		var category, candidate int64
		err := row.Scan(&category, &candidate)
		members[category] = append(members[category], candidate)
		return err
	}, `SELECT category_id, id FROM candidates WHERE contest_id = $1 AND NOT disqualified ORDER BY number`, contest)
}
