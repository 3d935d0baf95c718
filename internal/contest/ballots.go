package contest

import (
	"cmp"
	"context"

	"hubbub/internal/event"
	"hubbub/internal/store"
)

// A Selection is the ballots that meet all of its conditions. The zero Selection is every ballot.
type Selection struct {
	CandidateID int64      `json:"candidate_id,omitempty"`
	Address     string     `json:"address,omitempty"`
	Voter       string     `json:"voter,omitempty"`
	From        event.Time `json:"from,omitempty"`
	// To is the first moment that is left out.
	To  event.Time `json:"to,omitempty"`
	IDs []int64    `json:"ids,omitempty"`
	// LastID leaves out later ballots. Since ballots never change, it fixes the selection for good.
	LastID int64 `json:"last_id,omitempty"`
	// GuestsOnly leaves out the secret ballots.
	GuestsOnly bool `json:"guests_only,omitempty"`

	// voterCategory, unless zero, is the one category that the Voter's pseudonym stands for.
	voterCategory int64
	// addresses, unless nil, are those of which a ballot must have one.
	addresses []string
	// current leaves out those that a reset has struck out.
	current bool
}

func (s Selection) check() error {
	return cmp.Or(checkText("address", s.Address, maxSearchLength), checkText("voter", s.Voter, maxSearchLength), checkIDs(s.IDs))
}

// of ends the start of a query with the selected ballots, as b. More conditions may follow.
// Each condition has an index but LastID, which is hidden from the planner so that it uses the others.
func (s Selection) of(contest int64, start query) query {
	return start.add(`FROM ballots b WHERE b.contest_id = ?`, contest).
		addIf(s.CandidateID != 0, `AND candidate_id = ?`, s.CandidateID).
		addIf(s.Address != "", hasAddressLabel+` AND address || '' = ?`, s.Address, s.Address).
		addIf(s.addresses != nil, `AND substr(address, 1, 8) = ANY(?) AND address || '' = ANY(?)`, labelsOf(s.addresses), s.addresses).
		addIf(s.Voter != "", `AND voter = ?`, s.Voter).
		addIf(s.voterCategory != 0, `AND b.category_id = ?`, s.voterCategory).
		addIf(s.current, `AND `+sinceReset).
		addIf(s.GuestsOnly, `AND `+byGuest).
		addIf(s.From != 0, `AND at >= ?`, int64(s.From)).
		addIf(s.To != 0, `AND at < ?`, int64(s.To)).
		addIf(s.IDs != nil, `AND id = ANY(?)`, s.IDs).
		addIf(s.LastID != 0, `AND id + 0 <= ?`, s.LastID)
}

// hasAddressLabel is spelled as the index ballots_by_address is. Beside a plain "address = ?", SQLite
// would put the value in place of the column, and pass over the index.
const hasAddressLabel = `AND substr(address, 1, 8) = substr(CAST(? AS TEXT), 1, 8)`

func labelsOf(addresses []string) []string {
	labels := make([]string, len(addresses))
	for i, address := range addresses {
		labels[i] = address[:min(len(address), shownLength)]
	}
	return labels
}

// A Ballot is one vote as operators see it.
type Ballot struct {
	ID          int64      `json:"id"`
	At          event.Time `json:"at"`
	CandidateID int64      `json:"candidate_id"`
	Number      int64      `json:"number"`
	Candidate   string     `json:"candidate"`
	Voter       string     `json:"voter"`
	// VoterName is always empty: a guest has none, and anyone else's is secret.
	VoterName string `json:"voter_name"`
	Address   string `json:"address"`
	Void      bool   `json:"void"`
	Status    Status `json:"status"`
	// VoidReason is that of the newest void that covers it. A blocked address gives none.
	VoidReason string `json:"void_reason"`
	// Secret says that it is a known person's, and has no time.
	Secret bool `json:"secret"`

	category int64
}

// BallotPage is part of a selection, and the size of the whole.
type BallotPage struct {
	Ballots []Ballot `json:"ballots"`
	Total   int64    `json:"total"`
}

// Ballots lists a selection: the guests' ballots, newest first, and then the secret ones.
func (s *Service) Ballots(ctx context.Context, id int64, selection Selection, page event.Page) (BallotPage, error) {
	if err := selection.check(); err != nil {
		return BallotPage{}, err
	}
	m, crowded := s.maskOf(id), map[string]bool{}
	return event.Snapshot(ctx, s.db, id, loadContest, func(tx *store.Tx, c Contest) (found BallotPage, err error) {
		if selection, err = m.resolve(ctx, tx, c, selection); err != nil {
			return found, err
		}
		var guests int64
		if err := selection.of(id, sql(`SELECT count(*), count(*) FILTER (WHERE `+byGuest+`)`)).row(ctx, tx).Scan(&found.Total, &guests); err != nil {
			return found, err
		}
		newest := selection.of(id, sql(selectBallots)).add(`AND ` + byGuest + ` ORDER BY id DESC`).within(page).add(withNames + ` DESC`)
		found.Ballots, err = m.readBallots(ctx, tx, newest, crowded)
		first, end := max(int64(page.Offset)-guests, 0), min(int64(page.Offset+page.Limit), found.Total)-guests
		if err != nil || first >= end {
			return found, err
		}
		ids, err := m.secretIDs(ctx, tx, selection)
		if err != nil {
			return found, err
		}
		secret, err := m.readSecret(ctx, tx, ids[first:end], crowded)
		found.Ballots = append(found.Ballots, secret...)
		return found, err
	})
}

// A query for Ballots lies between these two, so that names are looked up for its page alone.
const (
	selectBallots = `SELECT page.id, page.at, candidate_id, number, name, voter, page.category_id, address, coalesce((
			SELECT reason FROM void_ballots v JOIN voids ON voids.contest_id = v.contest_id AND voids.id = v.void_id
			WHERE v.contest_id = page.contest_id AND v.ballot_id = page.id ORDER BY v.void_id DESC LIMIT 1), ''), status
		FROM (SELECT *, ` + ballotStatus + ` AS status`
	withNames = `) AS page JOIN candidates ON candidates.id = candidate_id ORDER BY page.id`
)

func scanBallot(row store.Row) (b Ballot, err error) {
	err = row.Scan(&b.ID, &b.At, &b.CandidateID, &b.Number, &b.Candidate, &b.Voter, &b.category, &b.Address, &b.VoidReason, &b.Status)
	b.Void = b.Status == Voided
	return b, err
}
