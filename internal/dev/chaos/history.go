// Package chaos holds the promises to account. Its tests break real servers under a crowd, and
// Check compares what that crowd was told with what the site has kept.
package chaos

import "time"

// A Kind is a sort of write.
type Kind string

// The kinds of write.
const (
	SignUp  Kind = "sign-up"
	Post    Kind = "post"
	Vote    Kind = "vote"
	Claim   Kind = "claim"
	Release Kind = "release"
	Deposit Kind = "deposit"
	Ask     Kind = "question"
	Approve Kind = "approve"
	Reject  Kind = "reject"
	Like    Kind = "like"
	Unlike  Kind = "unlike"
	// The site's feed numbers its posts apart from the room's.
	FeedLike   Kind = "like in the feed"
	FeedUnlike Kind = "unlike in the feed"
	Ticket     Kind = "lottery ticket"
	// An operator's edits.
	Rename       Kind = "edit: rename the contest"
	AddCandidate Kind = "edit: add a candidate"
	AddPlate     Kind = "edit: import a plate"
	Void         Kind = "edit: void a ballot"
	UndoVoid     Kind = "edit: undo a void"
)

// A History is all that the clients saw.
type History struct {
	Start        Start
	Writes       []Write
	Viewers      []Viewer
	Disturbances []Disturbance
	// Failures are answers that no request should get, such as a 500.
	Failures []string
}

// A Start is how the contest stood, and how many plates there were, before the crowd came.
type Start struct {
	Edition
	Plates int
}

// A Write is one request, sent again with its key until it was acknowledged or refused.
// A later Write with the same key is a deliberate repeat.
type Write struct {
	Kind Kind
	Key  string
	// Person is the client's own name for whoever acts, since a guest never learns the site's.
	Person string
	// Subject is the username, content, candidate, plate, payment reference, title or reason.
	Subject string
	// Hold is the one that a release or deposit is for.
	Hold int64
	// Post is the one that a decision, a like or a reply is for.
	Post int64
	// Ballot is the one that a void covers, and Rush the lottery that a ticket is for.
	Ballot, Rush int64
	// Address is where it comes from, or "" for the venue.
	Address string

	// Resent is when the attempt that was answered began.
	Sent, Resent, Answered time.Time
	// Retried means that an earlier attempt went unanswered, and may take effect despite a refusal.
	Retried bool
	// Refusal is the error's code, or empty if the write was acknowledged.
	Refusal string
	Receipt Receipt
}

// A Receipt is what an acknowledgement said.
type Receipt struct {
	ID          int64
	Outcome     string    // of a deposit
	Expires     time.Time // of a claim
	Provisional bool      // of a vote
}

// A Viewer is one subscriber, across all its connections.
type Viewer struct {
	Name   string
	Topic  string // "public", "contest", "rush" or "room"
	Frames []Frame
}

// A Frame is a snapshot or one event. Only its topic's fields are set.
type Frame struct {
	// Provisional is in a snapshot, or else in an event that has nothing more.
	Provisional int

	Snapshot bool
	Posts    []Row // oldest first

	Edition Edition // in a snapshot
	Total   int
	Tallies map[string]int
	Likes   map[int64]int
	Replies map[int64]int

	Counts Counts
	Board  string       // in a snapshot, with a letter for each plate: 'f', 'h' or 's'
	Plates map[int]byte // in an event, by id
}

// Counts are a rush's plates by state.
type Counts struct{ Free, Held, Sold int }

// A Row is a stored user, post, ballot or hold. Subject is as in a Write.
type Row struct {
	ID              int64
	Person, Subject string
}

// A Hold is a stored hold.
type Hold struct {
	Row
	State, Reference string
}

// A Payment is a stored deposit.
type Payment struct {
	Hold    int64
	Outcome string
}

// Kept is what the site holds at the end. Rows are in order of id.
type Kept struct {
	Users, Posts, Ballots []Row
	Holds                 []Hold
	Deposits              map[string]Payment // by reference
	Tallies               map[string]int     // by candidate, leaving out zeros
	Plates                []string           // in order of id
	Counts                Counts
	Origins               map[int64]Origin  // by ballot
	Rules                 map[string]string // the contest's, by address
	Room                  Room
	Conversation          Conversation
	CastAt                map[int64]time.Time // by ballot
	Possessions           []Possession
	Edited                Edited
	Lotteries             []Lottery

	ExportedBallots []Row
	ExportedHolds   []Hold
}

// The contest's allowances.
const (
	VotesPerVoter     = 3
	VotesPerCandidate = 2
)
