package rush

import (
	"context"
	"embed"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
)

//go:embed scripts/*.lua
var scriptFiles embed.FS

var (
	library = ledger.Library{Files: scriptFiles, Shared: event.Lua, Opening: "scripts/opening.lua", Refusals: event.Refusals(
		ErrPlateTaken, ErrAlreadyHasPlate, ErrUnknownPlate, ErrNotEligible, ErrLineFull, ErrUnknownHold, ErrNotHolder,
		ErrSaleFinal, ErrDepositRequired, ErrUnderReview, ErrHoldEnded, ErrHoldSold, ErrReferenceUsed,
		errBehind, errNeedsHeartbeat, errBatchDue, errStockChanged,
	)}

	claimScript      = script("claim").InBatches()
	drawScript       = script("draw").InBatches()
	leaveScript      = script("leave")
	renewScript      = script("renew")
	releaseScript    = script("release")
	confirmScript    = script("confirm")
	depositScript    = script("deposit")
	takeCaseScript   = script("take_case")
	returnCaseScript = script("return_case")
	decideScript     = script("decide")
	passScript       = script("pass")
	cueScript        = script("cue")
	steerScript      = script("steer")
	sweepScript      = script("sweep")

	heartbeatScript = scriptWithoutOpening("heartbeat")
	suspendScript   = scriptWithoutOpening("suspend")
)

var includes = []string{"scripts/state.lua", "scripts/clock.lua", "scripts/browser.lua", "scripts/eligibility.lua", "scripts/plates.lua", "scripts/line.lua"}

func script(name string) *ledger.Script { return library.Script("scripts/"+name+".lua", includes...) }

// scriptWithoutOpening runs before, not after, what has come due.
func scriptWithoutOpening(name string) *ledger.Script {
	bare := library
	bare.Opening = ""
	return bare.Script("scripts/"+name+".lua", includes...)
}

func command(id int64, script *ledger.Script, args any) ledger.Command {
	return ledger.Command{Partition: Partition(id), Script: script, Keys: scriptKeys, Args: args}
}

// A command is sent again for this long while the rush catches up with its deadlines.
const catchUpPatience = 30 * time.Second

// do runs a command once all that came due before it is settled.
func (s *Service) do(ctx context.Context, command ledger.Command) (ledger.Entry, error) {
	if err := s.followSuspensionsOnce(ctx, command.Partition.Number()); err != nil {
		return ledger.Entry{}, err
	}
	for started := time.Now(); time.Since(started) < catchUpPatience; {
		entry, err := s.ledger.Do(ctx, command)
		switch refusal, _ := fault.As(err); refusal {
		case errBehind:
		case errNeedsHeartbeat:
			// Other callers may share the beat, so it must outlast this one.
			if _, err := s.beat(context.WithoutCancel(ctx), command.Partition.Number()); err != nil {
				return ledger.Entry{}, err
			}
		case errBatchDue:
			if err := s.releaseDueBatches(ctx, command.Partition.Number()); err != nil {
				return ledger.Entry{}, err
			}
		default:
			return entry, err
		}
	}
	return ledger.Entry{}, ledger.ErrOverloaded
}

// run does a command and reads its entry's data.
func run[T any](ctx context.Context, s *Service, command ledger.Command) (data T, err error) {
	entry, err := s.do(ctx, command)
	if err != nil {
		return data, err
	}
	return ledger.Decode[T](entry)
}

func (s *Service) sweep(ctx context.Context, id int64) error {
	_, err := s.do(unsigned(ctx), command(id, sweepScript, struct{}{}))
	return err
}

// followUp settles what a committed change has made due, so that the caller's next read shows it.
// The ledger's own sweep does the same a moment later, so a failure here loses nothing.
func (s *Service) followUp(ctx context.Context, id int64) { _ = s.sweep(ctx, id) }

// unsigned parts a write from the request that happened to set it off, and from its idempotency key.
func unsigned(ctx context.Context) context.Context { return ledger.WithRequest(ctx, ledger.Request{}) }

// actor names the operator behind a request, for the history.
func actor(ctx context.Context) string { return ledger.RequestFrom(ctx).Actor }
