package contest

import (
	"context"
	"encoding/binary"
	"regexp"
	"strings"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/participant"
	"hubbub/internal/scramble"
	"hubbub/internal/store"
)

// A receipt is a ballot's id, scrambled into this many bits. Without the site's secret, it is random.
const receiptBits = 80

// Refusals of the public count.
var (
	ErrReceiptsPrivate = fault.Forbidden("receipts_private", "This contest does not publish its ballots.")
	ErrNotClosed       = fault.Forbidden("not_closed", "The ballots are published once voting has closed.")
	ErrUnknownReceipt  = fault.NotFound("unknown_receipt", "No ballot of this contest has that receipt.")
)

// A receiptBytes sorts as its text does.
type receiptBytes [receiptBits / 8]byte

func (m mask) receipt(ballot int64) (r receiptBytes) {
	n := m.receipts.Forward(m.contest, m.receipts.Split(uint64(ballot)))
	binary.BigEndian.PutUint64(r[:], n.High<<24|n.Low>>16)
	binary.BigEndian.PutUint16(r[8:], uint16(n.Low))
	return r
}

// String is such as 7K3M-Q9TD-X2WB-04HE.
func (r receiptBytes) String() string {
	text := readable.EncodeToString(r[:])
	return text[:4] + "-" + text[4:8] + "-" + text[8:12] + "-" + text[12:]
}

// ballotOf reads a receipt as forgivingly as a code, and gives its ballot's id, or 0.
func (m mask) ballotOf(typed string) int64 {
	spelled := participant.Caller{}.Showing(typed).Code
	r, err := readable.DecodeString(spelled)
	if err != nil || len(spelled) != receiptBits/5 {
		return 0
	}
	high, low := binary.BigEndian.Uint64(r)>>24, binary.BigEndian.Uint64(r[2:])<<24>>24
	n := m.receipts.Back(m.contest, scramble.Number{High: high, Low: low})
	if id := m.receipts.Join(n); m.receipts.Split(id) == n {
		return int64(id)
	}
	return 0
}

// A PublicBallot is all that the public learns of a ballot, and what its voter keeps.
type PublicBallot struct {
	Receipt     string `json:"receipt"`
	CandidateID int64  `json:"candidate_id"`
	Status      Status `json:"status"`
}

// published gives a contest whose ballots anyone may see. Operators may not see them sooner: a list
// that grew while they watched would tie each new receipt to whoever had just voted.
func (s *Service) published(ctx context.Context, id int64) (Contest, error) {
	c, err := loadContest(ctx, s.db, id)
	if err == nil && c.State != event.Closed && c.StateAt(c.State, time.Now()) == event.Closed {
		// Once the close is committed, so is the last ballot.
		if err = s.Sweep(ctx, Partition(id)); err == nil {
			c, err = loadContest(ctx, s.db, id)
		}
	}
	switch {
	case err != nil:
		return c, err
	case !c.visibleTo(event.Public):
		return c, ErrNotFound
	case !c.Receipts:
		return c, ErrReceiptsPrivate
	case c.State != event.Closed:
		return c, ErrNotClosed
	case c.hidesResultsFrom(event.Public):
		return c, ErrResultsHidden
	}
	return c, nil
}

// FindReceipt gives the ballot with a receipt. It leaves out why one is void, which operators could
// match with the reason on a pseudonym's ballot.
func (s *Service) FindReceipt(ctx context.Context, id int64, typed string) (found PublicBallot, _ error) {
	if _, err := s.published(ctx, id); err != nil {
		return found, err
	}
	m := s.maskOf(id)
	ballot := m.ballotOf(typed)
	err := Selection{}.of(id, sql(`SELECT candidate_id, `+ballotStatus)).add(`AND id = ?`, ballot).row(ctx, s.db).Scan(&found.CandidateID, &found.Status)
	found.Receipt = m.receipt(ballot).String()
	return found, store.OrMissing(err, ErrUnknownReceipt)
}

// PublicVoids explains the void ballots.
type PublicVoids struct {
	Voids []PublicVoid `json:"voids"`
	// Blocked counts those that no void covers, but that came from a blocked address.
	Blocked int64 `json:"blocked"`
}

// A PublicVoid is a Void without its selection or its operator.
type PublicVoid struct {
	Reason   string     `json:"reason"`
	Ballots  int64      `json:"ballots"`
	At       event.Time `json:"at"`
	UndoneAt event.Time `json:"undone_at"`
}

// identifiers matches what an operator may have copied into a reason: a voter's id, an address's hash,
// an IPv4 or IPv6 address, or a mailbox.
var identifiers = regexp.MustCompile(`(?i)\b(guest|user|code|roster|voter):[\w-]+|\b[0-9a-f]{16}\b|\b\d{1,3}(\.\d{1,3}){3}\b|` +
	`\b[0-9a-f]{4}(:[0-9a-f]{0,4}){2,7}|[\w.+-]+@[\w-]+(\.[\w-]+)+`)

func (v Void) public() PublicVoid {
	reason := identifiers.ReplaceAllString(v.Reason, "…")
	if address := v.Selection.Address; len(address) >= shownLength {
		reason = strings.ReplaceAll(reason, address[:shownLength], "…")
	}
	return PublicVoid{Reason: either(v.privateReason, "", reason), Ballots: v.Matched, At: v.At, UndoneAt: v.UndoneAt}
}
