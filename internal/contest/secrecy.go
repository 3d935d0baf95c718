package contest

import (
	"cmp"
	"context"
	"encoding/base32"
	"fmt"
	"slices"
	"strings"

	"hubbub/internal/keyed"
	"hubbub/internal/scramble"
	"hubbub/internal/store"
)

// A known person is any voter but a guest. Operators can tell who they are, so their ballots are secret:
// they have a pseudonym and a scrambled id, and neither a time nor a place in the order of casting. Either
// would name the voter, set beside a sign-up, a login or the order in which slips were handed out.
// Whatever operators select passes through resolve, so that no filter or count gives these away either.
const (
	guestPrefix     = "guest:"
	pseudonymPrefix = "voter:"

	// Conditions on the ballot b. byKnownPerson is spelled as the index ballots_of_known_people is.
	byGuest       = `substr(voter, 1, 6) = '` + guestPrefix + `'`
	byKnownPerson = `substr(voter, 1, 6) <> '` + guestPrefix + `'`

	// minCrowd is how many known people must share an address, or a total, before operators are shown it.
	minCrowd = 10

	// Scrambled ids lie from here to twice this: past every real one, and within a spreadsheet's 15 digits.
	scrambledIDs = 1 << 48
)

// readable is Crockford's base 32, as codes are.
var readable = base32.NewEncoding("0123456789ABCDEFGHJKMNPQRSTVWXYZ").WithPadding(base32.NoPadding)

func isKnownPerson(voter string) bool { return !strings.HasPrefix(voter, guestPrefix) }

// ballotSecrets are the site's keys. What they derive is never stored, so it costs a vote next to
// nothing, and the ballots of earlier releases have it too.
type ballotSecrets struct {
	pseudonyms, fingerprints *keyed.Hash
	ids, lastIDs, receipts   scramble.Permutation
}

func newBallotSecrets(stores *store.Store) *ballotSecrets {
	return &ballotSecrets{
		pseudonyms:   keyed.New(stores.Secret("voter pseudonyms")),
		fingerprints: keyed.New(stores.Secret("ballot code fingerprints")),
		ids:          scramble.New(stores.Secret("ballot ids"), 24),
		lastIDs:      scramble.New(stores.Secret("last ballot ids"), 24),
		receipts:     scramble.New(stores.Secret("ballot receipts"), receiptBits/2),
	}
}

// A mask is the secrets of one contest.
type mask struct {
	*ballotSecrets
	contest int64
}

func (s *Service) maskOf(contest int64) mask { return mask{s.secrets, contest} }

// voter is what operators see in place of a voter's id. It differs between categories with their own
// allowance: a code shows how many votes it has spent, and that number could pick out one pseudonym.
func (m mask) voter(id string, category int64) string {
	if id == "" || !isKnownPerson(id) || strings.HasPrefix(id, pseudonymPrefix) {
		return id
	}
	sum := m.pseudonyms.Sum(fmt.Sprintf("%d %d %s", m.contest, category, id))
	return pseudonymPrefix + readable.EncodeToString(sum[:])[:12]
}

// ballotID is the id by which everyone knows a voter's ballot.
func (m mask) ballotID(voter string, id int64) int64 {
	if isKnownPerson(voter) {
		return m.scramble(m.ids, id)
	}
	return id
}

func (m mask) scramble(p scramble.Permutation, id int64) int64 {
	return scrambledIDs + int64(p.Join(p.Forward(m.contest, p.Split(uint64(id)))))
}

func (m mask) unscramble(p scramble.Permutation, id int64) int64 {
	return int64(p.Join(p.Back(m.contest, p.Split(uint64(id)))))
}

func isScrambled(id int64) bool { return id >= scrambledIDs && id < 2*scrambledIDs }

// readBallots reads ballots as operators may see them. crowded remembers what earlier calls found of addresses.
func (m mask) readBallots(ctx context.Context, q store.Querier, selected query, crowded map[string]bool) ([]Ballot, error) {
	ballots, err := store.All(ctx, q, scanBallot, selected.sql, selected.args...)
	if err != nil {
		return nil, err
	}
	var unasked []string
	for _, b := range ballots {
		if _, asked := crowded[b.Address]; !asked && isKnownPerson(b.Voter) {
			unasked, crowded[b.Address] = append(unasked, b.Address), false
		}
	}
	if len(unasked) > 0 {
		err = Selection{addresses: unasked}.crowdedAddresses(m.contest, sql(``)).each(ctx, q, func(row store.Row) error {
			address, err := store.Value[string](row)
			crowded[address] = true
			return err
		})
	}
	for i, b := range ballots {
		if isKnownPerson(b.Voter) {
			b.ID, b.At, b.Voter, b.Secret = m.ballotID(b.Voter, b.ID), 0, m.voter(b.Voter, b.category), true
			b.Address = either(crowded[b.Address], b.Address, "")
			ballots[i] = b
		}
	}
	return ballots, err
}

// readSecret reads the ballots with these scrambled ids, in rising order of them.
func (m mask) readSecret(ctx context.Context, q store.Querier, ids []int64, crowded map[string]bool) ([]Ballot, error) {
	ballots, err := m.readBallots(ctx, q, Selection{IDs: m.unscrambleAll(ids)}.of(m.contest, sql(selectBallots)).add(withNames), crowded)
	slices.SortFunc(ballots, func(a, b Ballot) int { return cmp.Compare(a.ID, b.ID) })
	return ballots, err
}

// crowdedAddresses goes on with a query for the selection's addresses that minCrowd known people share.
func (s Selection) crowdedAddresses(contest int64, start query) query {
	s.current = true // a rehearsal's voters hide nobody
	return s.of(contest, start.add(`SELECT address`)).add(`AND NOT (`+byGuest+`) GROUP BY address HAVING count(DISTINCT voter) >= ?`, minCrowd)
}

// hasCrowd tells whether the selected ballots are those of minCrowd known people or more.
func (s Selection) hasCrowd(ctx context.Context, q store.Querier, contest int64) (bool, error) {
	s.current = true
	// Spelled so that an address's own index is used.
	people, err := s.of(contest, sql(`SELECT count(*) FROM (SELECT DISTINCT voter`)).
		add(`AND NOT (`+byGuest+`) LIMIT ?) AS people`, minCrowd).count(ctx, q)
	return people == minCrowd, err
}

// hasSecretBallots asks for the first. With EXISTS, PostgreSQL expects one at once, and reads all the guests' ballots.
func hasSecretBallots(ctx context.Context, q store.Querier, contest int64) (bool, error) {
	first, err := Selection{}.of(contest, sql(`SELECT coalesce(min(id), 0)`)).add(`AND `+byKnownPerson).count(ctx, q)
	return first > 0, err
}

// secretIDs lists the scrambled ids of the selected ballots that are secret, in rising order.
func (m mask) secretIDs(ctx context.Context, q store.Querier, s Selection) ([]int64, error) {
	ids, err := columnOf[int64](ctx, q, s.of(m.contest, sql(`SELECT id`)).add(`AND `+byKnownPerson))
	for i, id := range ids {
		ids[i] = m.scramble(m.ids, id)
	}
	slices.Sort(ids)
	return ids, err
}

func (m mask) unscrambleAll(ids []int64) []int64 {
	stored := make([]int64, len(ids))
	for i, id := range ids {
		stored[i] = m.unscramble(m.ids, id)
	}
	return stored
}
