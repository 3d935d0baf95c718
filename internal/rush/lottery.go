package rush

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/lottery"
)

// How a rush starts.
const (
	StartRace    = "race"
	StartLottery = "lottery"
)

const (
	maxSourceLength = 200
	// People take a ticket days ahead and put their phones away, so in a lottery no wait runs out before the close.
	lotteryWait = 10 * 365 * 24 * time.Hour
	// phaseUnpublished is what scripts see of a lottery that has no secret yet.
	phaseUnpublished lottery.Phase = "unpublished"
)

// Refusals about a lottery.
var (
	ErrNoLottery     = fault.NotFound("no_lottery", "This rush has no published lottery.")
	ErrTicketsClosed = fault.Conflict("tickets_closed", "The tickets were frozen at the opening.")
	ErrLotteryFull   = fault.Conflict("lottery_full", "This lottery takes no more tickets.")
	ErrNoPlates      = fault.Conflict("no_plates", "Tickets can be taken once the plates have appeared.")
	ErrNeedsOpening  = fault.Conflict("needs_opening", "A lottery needs an opens_at in the future, so that people can take tickets.")
	ErrLotteryFixed  = fault.Conflict("lottery_fixed", "A lottery's plates cannot change from its first ticket until it is dealt.")
	ErrNoBeaconDue   = fault.Conflict("no_beacon_due", "A beacon is entered once, after the opening, in a lottery that named one.")

	errLotteryDue = fault.Conflict("lottery_due", "The lottery must be frozen or dealt first.")
)

// The kinds of edit that move a lottery on. None has the secret in its data.
const (
	kindLotteryCommitted = "lottery_committed"
	kindLotteryFrozen    = "lottery_frozen"
	kindBeaconEntered    = "beacon_entered"
)

// LotterySettings say how a rush starts.
type LotterySettings struct {
	Start string `json:"start"`
	// BeaconSource is lottery.Drand, the name of a public drawing after the opening, or empty.
	BeaconSource string `json:"beacon_source"`
}

func (s *LotterySettings) checkLottery() error {
	switch s.BeaconSource = strings.TrimSpace(s.BeaconSource); {
	case s.Start == StartRace:
		s.BeaconSource = ""
	case strings.EqualFold(s.BeaconSource, lottery.Drand):
		s.BeaconSource = lottery.Drand
	case !event.IsLine(s.BeaconSource, maxSourceLength):
		return fault.InvalidField("beacon_source", "must be one line of at most %d characters", maxSourceLength)
	}
	return event.OneOf("start", s.Start, StartRace, StartLottery)
}

// LotteryProgress counts withdrawn tickets among the Tickets. Dealt is how many have had their turn.
type LotteryProgress struct {
	Phase     lottery.Phase `json:"phase"`
	Tickets   int64         `json:"tickets"`
	Withdrawn int64         `json:"withdrawn"`
	Dealt     int64         `json:"dealt"`
}

// A Lottery is the short form of its record. It is zero in a race, and until it is published.
type Lottery struct {
	Commitment string `json:"commitment"`
	LotteryProgress
}

func (l Lottery) pending() bool { return l.Phase != "" && l.Phase != lottery.Done }

// fixed reports whether people have tickets that are yet to be dealt.
func (l Lottery) fixed() bool { return l.pending() && l.Tickets > 0 }

// loadLottery loads the lottery's part of a rush's row, after the rest.
func (r rushRow) loadLottery(load *ledger.Loader) {
	l := r.Lottery
	if r.Start == StartLottery {
		load.HSet(keyRush, "wait_millis", lotteryWait.Milliseconds())
		if l.Phase == "" {
			l.Phase = phaseUnpublished
		}
	}
	load.HSet(keyRush, "phase", string(l.Phase), "tickets", l.Tickets, "tickets_withdrawn", l.Withdrawn, "tickets_dealt", l.Dealt)
	switch {
	case l.Phase == lottery.TakingTickets && r.State != event.Draft:
		load.DueAt(int64(r.OpensAt))
	case l.Phase == lottery.Dealing:
		load.DueAt(0)
	}
}

// commitToSecret comes just before a lottery is published. A secret that was made any sooner could be in a
// backup of the draft, and be used again after it had been shown.
func (s *Service) commitToSecret(ctx context.Context, id int64) error {
	return s.editIfNeeded(ctx, id, kindLotteryCommitted, func(e *editor) (any, error) {
		switch {
		case e.rush.State != event.Draft || e.rush.Start != StartLottery:
			return nil, event.ErrUnchanged
		case e.rush.OpensAt <= event.At(e.now):
			return nil, ErrNeedsOpening
		}
		secret := lottery.NewSecret()
		err := e.Tx.ExecOne(ctx, `INSERT INTO rush_lotteries (rush, secret) VALUES ($1, $2) ON CONFLICT (rush) DO UPDATE SET secret = excluded.secret`, id, secret)
		if err != nil {
			return nil, err
		}
		return struct{}{}, e.Tx.ExecOne(ctx, `UPDATE rushes SET lottery_phase = $2, commitment = $3 WHERE id = $1`,
			id, string(lottery.TakingTickets), lottery.Commitment(secret))
	})
}

// guardLottery refuses new settings that could steer a draw, and puts the others in its public log.
func (e *editor) guardLottery(ctx context.Context, after Settings) error {
	before, now := e.rush, e.now
	if before.State == event.Draft { // publishing may have failed after it made a secret
		return e.Tx.ExecOne(ctx, `UPDATE rushes SET lottery_phase = '', commitment = '' WHERE id = $1`, before.ID)
	}
	for _, name := range slices.Sorted(maps.Keys(event.Compare(before.Settings, after))) {
		if since := before.fixedSince(name, now); since != "" {
			refusal := ErrLotteryFixed.Saying("%s cannot change %s.", name, since)
			refusal.Field = name
			return refusal
		}
		if name == "opens_at" && before.Lottery.pending() && after.OpensAt <= event.At(now) {
			return ErrNeedsOpening
		}
		if before.Lottery.fixed() {
			if err := logLottery(ctx, e.Tx, before.ID, lottery.Line{At: now, Type: lottery.SettingChanged, Detail: name}); err != nil {
				return err
			}
		}
	}
	return nil
}

// fixedSince says since when a published rush's setting has been fixed, or nothing if it is not.
func (r rushRow) fixedSince(setting string, now time.Time) string {
	switch {
	case setting == "start" || setting == "beacon_source":
		return "once the rush is published"
	case r.Start != StartLottery:
		return ""
	case setting == "opens_at" && r.BeaconSource != "":
		return "once a lottery with a beacon is published, since the beacon must come after it"
	case setting == "opens_at" && (r.Lottery.Tickets > 0 || r.OpensAt <= event.At(now)):
		return "once a lottery has a ticket, or has opened"
	case r.Lottery.fixed() && (setting == "entry" || setting == "premium_pattern" || setting == "time_zone" && r.NextReleaseAt != 0):
		return "from a lottery's first ticket until it is dealt"
	}
	return ""
}

// checkPlatesKept refuses an edit, of whatever kind, that has changed the plates which people took tickets for.
func (e *editor) checkPlatesKept(kind string) error {
	if e.rush.Lottery.fixed() && (e.platesChanged || kind == kindPlatesImported || kind == kindBatchWithdrawn) {
		return ErrLotteryFixed
	}
	return nil
}
