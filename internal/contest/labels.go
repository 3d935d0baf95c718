package contest

import (
	"context"
	"slices"
	"strings"

	"hubbub/internal/fault"
	"hubbub/internal/search"
	"hubbub/internal/store"
)

// The console shows this much of an address, and of a guest's id after its prefix.
const shownLength = 8

// nobody is an id that no voter or browser has.
const nobody = guestPrefix

// resolve turns a selection as an operator gives it into one of the ballots as they are stored.
//
// An address or a voter may be given as the console shows it. Such a label stands for one of them or is
// refused, and only ballots up to LastID have a say, so a void covers exactly what its preview did.
// A secret ballot matches only by what operators are shown of it.
func (m mask) resolve(ctx context.Context, tx *store.Tx, c Contest, s Selection) (Selection, error) {
	hasSecrets, err := hasSecretBallots(ctx, tx, c.ID)
	if err != nil {
		return s, err
	}
	byOrder := s.From != 0 || s.To != 0
	if isScrambled(s.LastID) {
		s.LastID = m.unscramble(m.lastIDs, s.LastID)
	} else if s.LastID != 0 && s.LastID < c.lastBallot() {
		byOrder = true
	}
	s.GuestsOnly = s.GuestsOnly || hasSecrets && byOrder

	among := Selection{LastID: s.LastID}
	if s.Address != "" {
		if s.Address, err = among.findAddress(ctx, tx, c.ID, s.Address); err != nil {
			return s, err
		}
	}
	if s.Address != "" && hasSecrets {
		crowded, err := Selection{Address: s.Address, LastID: s.LastID}.hasCrowd(ctx, tx, c.ID)
		if err != nil {
			return s, err
		}
		s.GuestsOnly = s.GuestsOnly || !crowded
	}
	if s.Voter != "" {
		if s.Voter, s.voterCategory, err = m.findVoter(ctx, tx, among, s.Voter); err != nil {
			return s, err
		}
	}
	if s.IDs != nil && hasSecrets {
		s.IDs, err = m.findIDs(ctx, tx, s.IDs)
	}
	return s, err
}

func (s Selection) findAddress(ctx context.Context, tx *store.Tx, contest int64, typed string) (string, error) {
	start := search.Key(typed)
	if len(start) < shownLength {
		return typed, nil
	}
	q := s.of(contest, sql(`SELECT DISTINCT address`)).add(hasAddressLabel+` AND substr(address, 1, ?) = ? LIMIT 2`, start, len(start), start)
	found, err := columnOf[string](ctx, tx, q)
	return onlyOne("address", typed, found, err)
}

// findVoter takes a pseudonym, or a guest's id or label. A known person's own id or name selects nothing.
func (m mask) findVoter(ctx context.Context, tx *store.Tx, among Selection, typed string) (voter string, category int64, err error) {
	label := strings.Join(strings.Fields(typed), "")
	if strings.HasPrefix(strings.ToLower(label), pseudonymPrefix) {
		return m.findPseudonym(ctx, tx, among, label)
	}
	for _, fits := range []string{`voter = ?`, `lower(substr(voter, 1, ` + decimal(int64(len(guestPrefix)+shownLength)) + `)) = lower(?)`} {
		q := among.of(m.contest, sql(`SELECT DISTINCT voter`)).add(`AND `+fits+` AND `+byGuest+` LIMIT 2`, label)
		if found, err := columnOf[string](ctx, tx, q); err != nil || len(found) > 0 {
			voter, err = onlyOne("voter", nobody, found, err)
			return voter, 0, err
		}
	}
	return nobody, 0, nil
}

func (m mask) findPseudonym(ctx context.Context, tx *store.Tx, among Selection, pseudonym string) (voter string, category int64, err error) {
	voter = nobody
	err = among.of(m.contest, sql(`SELECT voter, category_id`)).add(`AND `+byKnownPerson).each(ctx, tx, func(row store.Row) error {
		var id string
		var in int64
		err := row.Scan(&id, &in)
		if voter == nobody && strings.EqualFold(m.voter(id, in), pseudonym) {
			voter, category = id, in
		}
		return err
	})
	return voter, category, err
}

// findIDs takes guests' ballots by their own ids, and secret ones by their scrambled ids.
func (m mask) findIDs(ctx context.Context, tx *store.Tx, given []int64) ([]int64, error) {
	secret := m.unscrambleAll(slices.DeleteFunc(slices.Clone(given), func(id int64) bool { return !isScrambled(id) }))
	q := Selection{IDs: slices.Concat(given, secret)}.of(m.contest, sql(`SELECT id`)).
		add(`AND CASE WHEN `+byGuest+` THEN id = ANY(?) ELSE id = ANY(?) END`, given, secret)
	return columnOf[int64](ctx, tx, q) // never nil, which would select every ballot
}

// onlyOne gives what was found, or else a value that selects no ballot.
func onlyOne(field, otherwise string, found []string, err error) (string, error) {
	switch {
	case err != nil || len(found) == 0:
		return otherwise, err
	case len(found) > 1:
		ambiguous := fault.InvalidField(field, "fits more than one %s: give it in full, as a ballot has it", field)
		ambiguous.Code = "ambiguous_label"
		return "", ambiguous
	default:
		return found[0], nil
	}
}
