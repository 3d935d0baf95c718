package rush

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"unicode/utf8"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/search"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

const (
	maxRoster       = 500_000
	maxPersonLength = 64
	maxNameLength   = 100
	minCodeLength   = 4
	maxCodeLength   = 64
)

var (
	personColumn = sheet.Column{
		Name: "person", Identifier: true,
		Spellings: []string{"id", "id number", "person id", "身份证", "身份证号", "身份证号码", "证件号", "证件号码", "申请编号", "工号", "学号"},
	}
	rosterColumns = []sheet.Column{
		required(personColumn),
		{Name: "name", Spellings: []string{"姓名", "名称"}},
		{Name: "code", Spellings: []string{"access code", "password", "pin", "访问码", "验证码", "密码", "口令"}, Identifier: true},
	}
)

// A rosterChange is all that the audit log keeps of an import: no code.
type rosterChange struct {
	Added     int `json:"added"`
	Updated   int `json:"updated"`
	Generated int `json:"generated"`
	// Similar counts those added whose id may be another person's, written otherwise.
	Similar int `json:"similar,omitempty"`
}

// ImportRoster adds or updates all of a file's people, or none. A new person without a code is given
// one. A changed code signs its person's browsers out.
func (s *Service) ImportRoster(ctx context.Context, request ledger.Request, id int64, upload event.Import) (sheet.Result, error) {
	if _, err := readRush(ctx, s.db, id); err != nil {
		return sheet.Result{}, err
	}
	table, err := sheet.Read(upload.File, rosterColumns, upload.Options)
	if err != nil {
		return sheet.Result{}, err
	}
	people := readPeople(table)
	if err := table.Err(); err != nil {
		return sheet.Result{}, err
	}
	change, err := s.storeRoster(ctx, request, id, people, upload.DryRun)
	if err != nil {
		return sheet.Result{}, err
	}
	warnCount(table, "generated_codes", change.Generated, "People who are given a generated code, which the roster's export shows: %d.")
	warnCount(table, "known_people", change.Updated, "People who are already on the roster, and are updated: %d.")
	warnCount(table, "similar_people", change.Similar, "People who are added although their id differs from another's only in its separators: %d.")
	return table.Result()
}

func readPeople(table *sheet.Table) (people []RosterPerson) {
	var seen personIndex
	for _, row := range table.Rows {
		p := RosterPerson{Person: row.Get("person"), Name: row.Get("name"), Code: row.Get("code"), line: int64(row.Number)}
		earlier, _ := seen.find(p)
		switch bare, first := RosterKey(p.Person), int(earlier.line); {
		case bare == "" || !isLine(p.Person, maxPersonLength) || len(bare) > maxTypedBytes:
			table.Refuse(row.Number, "invalid_person", fmt.Sprintf("An id must be one line of at most %d characters, and more than punctuation.", maxPersonLength),
				sheet.Values{"limit": strconv.Itoa(maxPersonLength)})
		case first != 0:
			table.Refuse(row.Number, "repeated_person", fmt.Sprintf("%s repeats the id in row %d.", p.Person, first),
				sheet.Values{"person": p.Person, "first": strconv.Itoa(first)})
		case !isLine(p.Name, maxNameLength):
			table.Refuse(row.Number, "invalid_name", fmt.Sprintf("A name must be one line of at most %d characters.", maxNameLength),
				sheet.Values{"limit": strconv.Itoa(maxNameLength)})
		case p.Code != "" && (utf8.RuneCountInString(RosterKey(p.Code)) < minCodeLength || !isLine(p.Code, maxCodeLength)):
			table.Refuse(row.Number, "invalid_code", fmt.Sprintf("A code must have %d to %d characters. Leave it blank to have one generated.", minCodeLength, maxCodeLength),
				sheet.Values{"least": strconv.Itoa(minCodeLength), "limit": strconv.Itoa(maxCodeLength)})
		default:
			people = append(people, p)
			seen.add(p)
		}
	}
	return people
}

func (s *Service) storeRoster(ctx context.Context, request ledger.Request, id int64, people []RosterPerson, dryRun bool) (rosterChange, error) {
	if dryRun {
		merged, err := mergeRoster(ctx, s.db, id, people)
		return merged.rosterChange, err
	}
	entry, err := s.edit(ctx, request, id, kindRosterImported, func(e *editor) (any, error) {
		merged, err := mergeRoster(ctx, e.Tx, id, people)
		if err != nil {
			return nil, err
		}
		return merged.rosterChange, merged.save(ctx, e)
	})
	if err != nil {
		return rosterChange{}, err
	}
	return ledger.Decode[rosterChange](entry)
}

// A rosterMerge is how a file changes the roster.
type rosterMerge struct {
	rosterChange
	rows store.Rows
	// renamed has people's new names, and signedOut those whose code changes.
	renamed   map[string]string
	signedOut map[string]bool
}

func mergeRoster(ctx context.Context, q store.Querier, id int64, people []RosterPerson) (m rosterMerge, err error) {
	m.renamed, m.signedOut = map[string]string{}, map[string]bool{}
	// Lines count from 1, and nobody is removed alone.
	size, err := store.Value[int](q.Row(ctx, `SELECT coalesce(max(line), 0) FROM rush_roster WHERE rush = $1`, id))
	if err != nil {
		return m, err
	}
	bareIDs := make([]string, len(people))
	for i, p := range people {
		bareIDs[i] = RosterKey(p.Person)
	}
	var listed, added personIndex
	err = q.Each(ctx, func(row store.Row) error {
		p, err := scanPerson(row)
		listed.add(p)
		return err
	}, selectRoster+` AND bare_id = ANY($2)`, id, bareIDs)
	m.rows = store.Rows{
		Table: "rush_roster", Columns: []string{"rush", "bare_id", "person", "name", "code", "line", "search"},
		OnConflict: "ON CONFLICT (rush, person) DO UPDATE SET name = excluded.name, code = excluded.code, search = excluded.search",
	}
	matches := listed.match(people)
	for i, p := range people {
		before, known := matches[i]
		if known {
			m.Updated++
		} else {
			if m.Added++; listed.resembles(p) || added.resembles(p) {
				m.Similar++
			}
			added.add(p)
			before = RosterPerson{Person: p.Person, line: int64(size + m.Added)}
		}
		code := cmp.Or(p.Code, before.Code)
		if code == "" {
			m.Generated++
			code = newCode()
		}
		if known && !sameCode(code, before.Code) {
			m.signedOut[before.Person] = true
		}
		name := cmp.Or(p.Name, before.Name)
		if known && name != before.Name {
			m.renamed[before.Person] = name
		}
		m.rows.Add(id, bareIDs[i], before.Person, name, code, before.line, search.Key(name, before.Person))
	}
	if total := size + m.Added; err == nil && total > maxRoster {
		err = ErrTooManyPeople.Saying("A roster can have %d people, and this file would make %d.", maxRoster, total)
	}
	return m, err
}

// save also renames passes, since holds take their name from them.
func (m *rosterMerge) save(ctx context.Context, e *editor) error {
	if err := e.Tx.Insert(ctx, &m.rows); err != nil {
		return err
	}
	signedOut := slices.AppendSeq([]string{}, maps.Keys(m.signedOut))
	passes := map[string]passChange{}
	err := e.Tx.Each(ctx, func(row store.Row) error {
		var pass passChange
		err := row.Scan(&pass.Caller, &pass.Person)
		if pass.Name = m.renamed[pass.Person]; m.signedOut[pass.Person] {
			pass.Person = ""
			e.Patch.HDel(keyPasses, pass.Caller)
			e.Patch.HIncrBy(keyRush, "passes", -1)
		} else {
			e.Patch.HSet(keyPasses, pass.Caller, pass.encode())
		}
		passes[pass.Caller] = pass
		e.invalidate(routePass + pass.Caller)
		return err
	}, `SELECT caller, person FROM rush_passes WHERE rush = $1 AND person = ANY($2)`,
		e.rush.ID, slices.AppendSeq(slices.Clone(signedOut), maps.Keys(m.renamed)))
	if err != nil {
		return err
	}
	if err := savePasses(ctx, e.Tx, e.rush.ID, passes); err != nil {
		return err
	}
	return e.barForNewCodes(ctx, signedOut)
}

// newCode has 40 bits. It lacks the letters and digits that look alike.
func newCode() string {
	const alphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
	code := make([]byte, 9)
	_, _ = rand.Read(code) // it never fails
	for i, random := range code {
		code[i] = alphabet[int(random)%len(alphabet)]
	}
	code[4] = '-'
	return string(code)
}
