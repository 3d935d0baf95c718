package contest

import (
	"context"
	"math"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/participant"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

// ErrNoVoterList refuses to name the few known people among guests, whose ballots stand out.
var ErrNoVoterList = fault.Conflict("no_voter_list",
	"Where guests vote, there is no list of who has voted: it would give away the ballots of those who logged in.")

// VoterHeader is that of ExportVoters.
var VoterHeader = []string{"person", "name", "email", "voted"}

// A ListedVoter is a known person, and whether they have cast any ballot: not how many, nor when.
type ListedVoter struct {
	// Person is a code's number, a roster's own id, a username, or a login's subject.
	Person string `json:"person"`
	Name   string `json:"name"`
	Email  string `json:"email"`
	Voted  bool   `json:"voted"`
}

// A VoterList is a page of them.
type VoterList struct {
	Voters []ListedVoter `json:"voters"`
	Total  int64         `json:"total"`
	// Voted counts all who have voted, whatever the filter.
	Voted int64 `json:"voted"`
}

// electorate selects person, name, email and voted, and a sort_key that owes nothing to time. A user's
// id would not do, since it follows their first login. Only the organiser knows who else could log in
// by sso or e-mail, so those are listed once they have voted.
func electorate(c Contest) query {
	voted := func(prefix, number string) string {
		return `EXISTS (SELECT 1 FROM ballots WHERE voter = '` + prefix + `' || ` + number + ` AND contest_id = ` + decimal(c.ID) + `) AS voted`
	}
	switch part := string(Partition(c.ID)); c.Voters {
	case participant.Codes:
		return sql(`SELECT CAST(number AS TEXT) AS person, '' AS name, '' AS email, number AS sort_key, code IS NOT NULL AS expected, `+
			voted(participant.CodePrefix, `number`)+` FROM codes WHERE part = ?`, part)
	case participant.Roster:
		return sql(`SELECT person, name, email, number AS sort_key, NOT struck AS expected, `+
			voted(participant.RosterPrefix, `number`)+` FROM roster WHERE part = ?`, part)
	default:
		return sql(`SELECT CASE WHEN erasure <> '' THEN '`+participant.UserPrefix+`' || id WHEN provider = '' THEN username ELSE subject END AS person, username AS name,
			CASE provider WHEN 'email' THEN subject ELSE '' END AS email, CASE provider WHEN '' THEN folded ELSE subject END AS sort_key,
			provider = '' AND NOT suspended AND erasure = '' AND ? AS expected, `+voted(participant.UserPrefix, `users.id`)+` FROM users`, c.Voters == participant.Accounts)
	}
}

// listed ends the start of a query with the people to list: all of them, or those who have voted or not.
func listed(c Contest, start string, voted *bool) query {
	people := electorate(c)
	people.sql = start + ` FROM (` + people.sql + `) AS people WHERE (expected OR voted)`
	return people.addIf(voted != nil, `AND voted = ?`, voted != nil && *voted)
}

func checkListable(ctx context.Context, q store.Querier, c Contest) error {
	if c.Voters == participant.Guests {
		return ErrNoVoterList
	}
	// The setting can be changed after guests have voted.
	if crowded, err := (Selection{}).hasCrowd(ctx, q, c.ID); crowded || err != nil {
		return err
	}
	hasGuests, err := Selection{GuestsOnly: true, current: true}.of(c.ID, sql(`SELECT 1`)).exists(ctx, q)
	return either[error](hasGuests, ErrNoVoterList, err)
}

func readVoters(ctx context.Context, q store.Querier, c Contest, voted *bool, page event.Page) ([]ListedVoter, error) {
	people := listed(c, `SELECT person, name, email, voted`, voted).add(`ORDER BY sort_key, name`).within(page)
	return store.All(ctx, q, func(row store.Row) (v ListedVoter, err error) {
		err = row.Scan(&v.Person, &v.Name, &v.Email, &v.Voted)
		return v, err
	}, people.sql, people.args...)
}

// Voters says who has voted, for reminders.
func (s *Service) Voters(ctx context.Context, id int64, voted *bool, page event.Page) (VoterList, error) {
	return event.Snapshot(ctx, s.db, id, loadContest, func(tx *store.Tx, c Contest) (list VoterList, err error) {
		if err := checkListable(ctx, tx, c); err != nil {
			return list, err
		}
		if err := listed(c, `SELECT count(*), count(*) FILTER (WHERE voted)`, nil).row(ctx, tx).Scan(&list.Total, &list.Voted); err != nil {
			return list, err
		}
		if voted != nil {
			list.Total = either(*voted, list.Voted, list.Total-list.Voted)
		}
		list.Voters, err = readVoters(ctx, tx, c, voted, page)
		return list, err
	})
}

// ExportVoters writes the whole of that list.
func (s *Service) ExportVoters(ctx context.Context, seen Contest, out sheet.Writer) error {
	voters, err := event.Snapshot(ctx, s.db, seen.ID, loadContest, func(tx *store.Tx, c Contest) ([]ListedVoter, error) {
		if err := checkListable(ctx, tx, c); err != nil {
			return nil, err
		}
		// In pages, someone who voted meanwhile could shift the rest.
		return readVoters(ctx, tx, c, nil, event.Page{Limit: math.MaxInt32})
	})
	for i := 0; err == nil && i < len(voters); i++ {
		err = out.Write(voters[i].Person, voters[i].Name, voters[i].Email, event.YesOrNo(voters[i].Voted))
	}
	return err
}
