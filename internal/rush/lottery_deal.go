package rush

import (
	"context"
	"errors"
	"slices"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/lottery"
	"hubbub/internal/store"
)

// turnsPerStep bounds how long a deal keeps Redis, or SQLite's one writer, from other events.
const turnsPerStep = 100

// advanceLottery freezes a lottery whose opening has come, or deals one until it is done or the time is up.
func (s *Service) advanceLottery(ctx context.Context, id int64, until time.Time) error {
	r, err := readRush(ctx, s.db, id)
	switch {
	case err != nil:
		return err
	case r.Lottery.Phase == lottery.TakingTickets:
		return s.freeze(ctx, id)
	case r.Lottery.Phase == lottery.Dealing:
		return s.deal(ctx, id, until)
	}
	return nil
}

// barredTicket is the condition on rush_tickets under which why_ineligible refuses the holder.
const barredTicket = `status = 'entered' AND person IN (SELECT person FROM rush_bars WHERE rush = $1
	UNION SELECT p.person FROM rush_bars b JOIN rush_partners p ON p.rush = b.rush AND p.partner = b.person WHERE b.rush = $1)`

// freeze fixes who takes part and which plates there are, in the transaction that makes the secret public.
// It outlasts its caller, since others wait for it.
func (s *Service) freeze(ctx context.Context, id int64) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
	defer cancel()
	now, err := s.ledger.Store().Redis.Time(ctx).Result()
	if err != nil {
		return err
	}
	plates, err := s.catalogs.current(ctx, id)
	if err != nil {
		return err
	}
	return s.editIfNeeded(ctx, id, kindLotteryFrozen, func(e *editor) (any, error) {
		r := e.rush
		if r.Lottery.Phase != lottery.TakingTickets || r.OpensAt > event.At(now) || r.stock != plates.stock {
			return nil, event.ErrUnchanged // another node, or another edit, came first
		}
		if err := e.freezePlates(ctx, plates); err != nil {
			return nil, err
		}
		if _, err := e.Tx.Exec(ctx, `UPDATE rush_tickets SET status = $2 WHERE rush = $1 AND `+barredTicket, id, string(lottery.PassedOver)); err != nil {
			return nil, err
		}
		e.Patch.Delete(keyTickets)
		e.Patch.Delete(keyDemand)
		e.Patch.Delete(keyAddressCounts + "tickets")
		e.Patch.HSet(keyAddressCounts+"tickets", "loaded", "yes")
		e.Patch.HSet(keyRush, "choices", 0)
		next := lottery.Dealing
		if r.Lottery.Tickets == 0 {
			next = lottery.Done
		} else if r.BeaconSource != "" {
			next = lottery.AwaitingBeacon
		}
		return struct{}{}, e.enterPhase(ctx, next, lottery.Line{At: now, Type: lottery.Frozen})
	})
}

func (e *editor) freezePlates(ctx context.Context, plates *catalog) error {
	board, err := committedBoard(ctx, e.Tx, e.rush)
	if err != nil {
		return err
	}
	frozen := []lottery.Plate{}
	for i := range len(board) {
		if board[i] == letterFree {
			frozen = append(frozen, plates.plate(i+1))
		}
	}
	return e.Tx.ExecOne(ctx, `UPDATE rush_lotteries SET plates = $2 WHERE rush = $1`, e.rush.ID, string(event.Encode(frozen)))
}

// enterPhase logs a step that decides the draw, and before it any restore, which may have undone an earlier one.
func (e *editor) enterPhase(ctx context.Context, phase lottery.Phase, step lottery.Line) error {
	lines, err := unloggedRestore(ctx, e.Tx, e.rush.ID)
	if err != nil {
		return err
	}
	if err := logLottery(ctx, e.Tx, e.rush.ID, append(lines, step)...); err != nil {
		return err
	}
	return e.Tx.ExecOne(ctx, `UPDATE rushes SET lottery_phase = $2 WHERE id = $1`, e.rush.ID, string(phase))
}

// EnterBeacon takes the value of the source that the lottery named. The order then follows, and is dealt.
func (s *Service) EnterBeacon(ctx context.Context, request ledger.Request, id int64, value string) error {
	if r, err := readRush(ctx, s.db, id); err != nil {
		return err
	} else if r.Lottery.Phase == lottery.TakingTickets {
		s.followUp(ctx, id) // the freeze may be due
	}
	_, err := s.commitEdit(ctx, request, id, kindBeaconEntered, func(e *editor) (any, error) {
		if e.rush.Lottery.Phase != lottery.AwaitingBeacon {
			return nil, ErrNoBeaconDue
		}
		if err := checkBeacon(e.rush.BeaconSource, value); err != nil {
			return nil, err
		}
		if err := e.Tx.ExecOne(ctx, `UPDATE rush_lotteries SET beacon = $2 WHERE rush = $1`, id, value); err != nil {
			return nil, err
		}
		return map[string]string{"beacon": value}, e.enterPhase(ctx, lottery.Dealing, lottery.Line{At: e.now, Type: lottery.BeaconEntered})
	})
	return err
}

// checkBeacon does not mend a spelling, since the value cannot be changed and the operator should see what counts.
func checkBeacon(source, value string) error {
	var refusal *fault.Error
	switch spelling := lottery.SpellBeacon(source, value); {
	case spelling == "" && source == lottery.Drand:
		return fault.InvalidField("beacon", "must be the round's randomness: 64 digits of lower-case hex")
	case spelling == "":
		return fault.InvalidField("beacon", "must be whole numbers in rising order joined by commas, such as 3,7,21, or lower-case hex")
	case spelling == value:
		return nil
	default:
		refusal = fault.Invalid("beacon_spelling", "A beacon has one spelling: whole numbers in rising order joined by commas, or lower-case hex. Enter "+spelling)
		refusal.Field, refusal.Values = "beacon", map[string]string{"spelling": spelling}
		return refusal
	}
}

// deal works out every turn from what was frozen, and journals those that are left. So it gives the same
// result on any node and after any failure. Nodes that deal at once each go on from the other's last step.
func (s *Service) deal(ctx context.Context, id int64, until time.Time) error {
	d, err := event.Snapshot(ctx, s.db, id, readRush, func(tx *store.Tx, r rushRow) (*draw, error) { return readDraw(ctx, tx, r) })
	if err != nil {
		return err
	}
	turns := d.turns()
	for dealt := d.of.Dealt; dealt < int64(len(turns)) && time.Now().Before(until); {
		progress, err := s.dealStep(ctx, id, turns, dealt)
		switch {
		case errors.Is(err, errNeedsHeartbeat):
			if err := s.beatForAll(ctx, id); err != nil {
				return err
			}
		case err != nil || progress.Dealt == dealt: // it was paused or closed before it began
			return err
		default:
			dealt = progress.Dealt
		}
	}
	return nil
}

func (s *Service) dealStep(ctx context.Context, id int64, turns []turn, after int64) (LotteryProgress, error) {
	args := map[string]any{"after": after, "turns": turns[after:min(after+turnsPerStep, int64(len(turns)))]}
	step, err := event.Result[dealStep](s.ledger.Do(ctx, command(ledger.Request{}, id, dealScript, args)))
	return step.Lottery, err
}

func (d *draw) turns() []turn {
	dealer, turns := lottery.NewDealer(d.record.Plates), make([]turn, len(d.record.Order))
	for place, number := range d.record.Order {
		i, _ := slices.BinarySearch(d.record.Tickets, number)
		due := dealer.Deal(d.tickets[i])
		turns[place] = turn{Place: int64(place + 1), Ticket: number, Person: d.people[i], Status: due.Status, Plate: due.Plate}
	}
	return turns
}
