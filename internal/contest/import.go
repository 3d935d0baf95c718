package contest

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/search"
	"hubbub/internal/sheet"
)

var importColumns = []sheet.Column{
	{
		Name: "name", Spellings: []string{"candidate", "姓名", "名称", "用户名", "选手"},
		StandIns: []string{"candidate name", "full name", "nominee", "候选人", "候選人", "选手姓名"}, Required: true,
	},
	{Name: "occupation", Spellings: []string{"job", "职业"}, StandIns: []string{"description", "about", "bio", "简介", "介绍", "描述"}},
	{Name: "photo", Spellings: []string{"avatar", "image", "photo_url", "头像", "照片"}},
	{
		Name: "category", Spellings: []string{"categories", "类别", "分类", "组别", "類別", "分類", "組別"},
		StandIns: []string{"category name", "award category"}, NeedsHeading: true,
	},
	{
		Name: "number", Spellings: []string{"no", "nr", "#", "candidate number", "candidate no", "编号", "編號", "选手编号", "参赛编号"},
		StandIns: []string{"entry number", "entry no", "序号", "序號"}, NeedsHeading: true,
	},
}

type imported struct {
	Imported int `json:"imported"`
	Replaced int `json:"replaced"`
	// Notes are kept for a repeat of the request, in which every row would look like a repeated one.
	Notes []sheet.Note `json:"notes,omitempty"`
}

// Import adds every row of a file, or none. With replace, they take the place of the present candidates.
func (s *Service) Import(ctx context.Context, request ledger.Request, id int64, file event.Import, replace bool) (sheet.Result, error) {
	c, err := loadContest(ctx, s.db, id)
	if err != nil {
		return sheet.Result{}, err
	}
	table, err := sheet.Read(file.File, importColumns, file.Options)
	if err != nil {
		return sheet.Result{}, err
	}
	var present []Candidate
	if !replace {
		if present, err = candidatesOf(id).candidates(ctx, s.db); err != nil {
			return sheet.Result{}, err
		}
	}
	added := readCandidates(table)
	readNumbers(table, present, added)
	if slices.ContainsFunc(added, func(c Candidate) bool { return c.Category != "" }) { // some sheets name one only in its first row
		warnOfRows(table, added, func(c Candidate) bool { return c.Category == "" },
			"uncategorised", "Rows without a category: %s, first row %s. They compete together, under Other.")
	}
	warnOfRepeats(table, present, added)
	warnOfRows(table, added, func(c Candidate) bool { return !isLink(c.Photo) && otherLink.MatchString(c.Photo) },
		"not_web_links", "Photo links that do not start with http:// or https://: %s, first in row %s. They are taken for names of files.")
	result, err := table.Result()
	switch {
	case err != nil:
		return result, err
	case !file.DryRun:
		return s.storeImport(ctx, request, id, added, replace, result)
	case len(present)+len(added) > MaxCandidates:
		return result, ErrTooManyCandidates
	case replace:
		if _, _, err := checkReplace(ctx, s.db, c, added); err != nil {
			return result, err
		}
	}
	return result, either(replace, nil, c.Categories).assign(added)
}

func (s *Service) storeImport(ctx context.Context, request ledger.Request, id int64, added []Candidate, replace bool, result sheet.Result) (sheet.Result, error) {
	done, err := edit(ctx, s, request, id, kindCandidatesImported, func(e *editor) (done imported, err error) {
		done.Imported, done.Notes = len(added), result.Notes
		if !replace {
			return done, e.addCandidates(ctx, slices.Clone(added))
		}
		done.Replaced, err = e.replaceCandidates(ctx, slices.Clone(added))
		return done, err
	})
	result.Notes, result.Warnings = append([]sheet.Note{}, done.Notes...), []string{}
	for _, note := range result.Notes {
		result.Warnings = append(result.Warnings, note.Message)
	}
	return result, err
}

// readCandidates gives one for each of the table's rows, and tells the table which rows are wrong.
func readCandidates(table *sheet.Table) []Candidate {
	candidates := make([]Candidate, len(table.Rows))
	for i, row := range table.Rows {
		cell := func(column string, limit int) string {
			text := oneLine(row.Get(column))
			if checkText(column, text, limit) != nil {
				heading := table.Heading(column)
				table.Refuse(row.Number, "too_long", fmt.Sprintf("The %s has more than %d characters.", heading, limit),
					sheet.Values{"column": heading, "limit": strconv.Itoa(limit)})
			}
			return text
		}
		candidates[i] = Candidate{
			Name: cell("name", maxNameLength), Occupation: cell("occupation", maxOccupationLength), Photo: cell("photo", maxPhotoLength),
			Category: cell("category", maxCategoryLength),
		}
		if isBrokenLink(candidates[i].Photo) {
			table.Refuse(row.Number, "bad_link", "The photo's link is incomplete, or has a password in it.", nil)
		}
	}
	return candidates
}

// warnOfRepeats only warns, since two people may share a name and a job.
func warnOfRepeats(table *sheet.Table, present, added []Candidate) {
	identity := func(c Candidate) string { return search.Key(c.Name, c.Occupation, c.Category) }
	seen := map[string]bool{}
	for _, c := range present {
		seen[identity(c)] = true
	}
	var repeats []int
	for i, c := range added {
		key := identity(c)
		if seen[key] {
			repeats = append(repeats, i)
		}
		seen[key] = true
	}
	if len(repeats) > 0 {
		count, row, name := strconv.Itoa(len(repeats)), strconv.Itoa(table.Rows[repeats[0]].Number), added[repeats[0]].Name
		table.Warn("repeated_candidates",
			fmt.Sprintf("Rows with the name and occupation of an earlier candidate: %s, first row %s (%s). They are added all the same.", count, row, name),
			sheet.Values{"count": count, "row": row, "name": name})
	}
}

// One letter before a colon is a Windows drive.
var otherLink = regexp.MustCompile(`(?i)^([a-z][a-z0-9+.-]+:|//|www\.)`)

// warnOfRows warns if any row is odd. The format takes how many are, and the first.
func warnOfRows(table *sheet.Table, added []Candidate, isOdd func(Candidate) bool, code sheet.NoteCode, format string) {
	var rows []int
	for i, c := range added {
		if isOdd(c) {
			rows = append(rows, table.Rows[i].Number)
		}
	}
	if len(rows) > 0 {
		count, row := strconv.Itoa(len(rows)), strconv.Itoa(rows[0])
		table.Warn(code, fmt.Sprintf(format, count, row), sheet.Values{"count": count, "row": row})
	}
}
