package contest

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
)

const kindVoted = "voted"

var (
	voteScript = scripts.Script("vote.lua", "rules.lua", "slots.lua", "addresses.lua").InBatches()
	voteKeys   = participant.Keys(ledger.Keys{
		"schedule": event.ScheduleKey, "rules": rulesKey, "candidates": candidatesKey,
		"offsets": offsetsKey, "voters": votersKey, "ballots": ballotsKey, "votes": votesPrefix,
		"voided": voidedKey, "provisional": provisionalKey, "addresses": addressesKey,
	})
)

// A Vote is one voter's choice.
type Vote struct {
	By          participant.Caller
	CandidateID int64
	Captcha     ledger.Proof
}

// A Receipt answers a vote. It holds no count of any candidate.
type Receipt struct {
	BallotID    int64 `json:"ballot_id"`
	CandidateID int64 `json:"candidate_id"`
	Left        int64 `json:"left"`
	// Provisional says that the ballot is in no count. It does not tell a script that its address is blocked.
	Provisional bool `json:"provisional"`
	// Receipt finds the ballot in the public count.
	Receipt string `json:"receipt"`
}

type voteArgs struct {
	participant.Caller
	OtherID   string `json:"other_id,omitempty"`
	Candidate string `json:"candidate"`
}

// otherIDOf is the same person's id before they logged in or out. Its ballots count against a caller who votes
// as themselves and, where guests vote, so do all that were cast in their browser.
// Someone who votes by a code or as a roster person has only that person's.
func otherIDOf(c participant.Caller) string { return either(c.ID == c.Browser, c.Account, c.Browser) }

// voted is the entry of a ballot, with the counts that it led to.
type voted struct {
	Ballot        int64  `json:"ballot"`
	Candidate     int64  `json:"candidate"`
	Voter         string `json:"voter"`
	Browser       string `json:"browser"`
	CastBy        string `json:"cast_by"`
	Address       string `json:"address"`
	Day           int64  `json:"day"`
	Slot          int64  `json:"slot"`
	CandidateSlot int64  `json:"candidate_slot"`
	Category      int64  `json:"category"`
	CategorySlot  int64  `json:"category_slot"`
	Left          int64  `json:"left"`
	Votes         int64  `json:"votes"`
	Total         int64  `json:"total"`
	AddressDay    int64  `json:"address_day"`
	AddressPlace  int64  `json:"address_place"`
	OverLimit     bool   `json:"over_limit"`
	// Status is empty for a ballot that counts, and only that has Votes. Only a provisional one has Provisional.
	Status      Status `json:"status"`
	Provisional int64  `json:"provisional"`
}

// Vote casts a ballot, and returns once it is committed.
func (s *Service) Vote(ctx context.Context, request ledger.Request, id int64, vote Vote) (Receipt, error) {
	if vote.By.Code != "" {
		// A ballot code must not be guessed out of the request's stored fingerprint.
		sum := s.secrets.fingerprints.Sum(string(request.Body))
		request.Body = sum[:]
	}
	ballot, err := event.Result[voted](s.ledger.Do(ctx, ledger.Command{
		Partition: Partition(id),
		Script:    voteScript,
		Keys:      voteKeys,
		Args:      voteArgs{Caller: vote.By, OtherID: otherIDOf(vote.By), Candidate: decimal(vote.CandidateID)},
		Request:   request,
		Proof:     vote.Captcha,
		IfRetired: event.ErrNotOpen,
	}))
	if err != nil {
		return Receipt{}, err
	}
	m := s.maskOf(id)
	return Receipt{
		BallotID: m.ballotID(ballot.Voter, ballot.Ballot), CandidateID: ballot.Candidate, Left: ballot.Left,
		Provisional: ballot.Status != "", Receipt: m.receipt(ballot.Ballot).String(),
	}, nil
}
