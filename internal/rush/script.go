package rush

import (
	"cmp"
	"context"
	"embed"
	"slices"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
)

//go:embed scripts/*.lua
var scriptFiles embed.FS

var (
	library = ledger.Library{Files: scriptFiles, Shared: event.Lua + participant.Lua, Opening: "scripts/catch_up.lua", Refusals: participant.Refusals(
		ErrPlateTaken, ErrAlreadyHasPlate, ErrUnknownPlate, ErrLineFull, ErrUnknownHold, ErrNotHolder,
		ErrSaleFinal, ErrDepositRequired, ErrUnderReview, ErrHoldEnded, ErrHoldSold, ErrReferenceUsed,
		ErrNoLottery, ErrTicketsClosed, ErrLotteryFull, ErrNoPlates, ErrNeedsOpening,
		ErrUnknownDeposit, ErrRefundPaid, ErrAlreadyDecided, ErrNoRefund, ErrUnknownWait,
		errBehind, errNeedsHeartbeat, errBatchDue, errLotteryDue, errStockChanged,
	)}

	claimScript        = script("claim").InBatches()
	drawScript         = script("draw").InBatches()
	ticketScript       = script("ticket").InBatches()
	leaveScript        = script("leave")
	renewScript        = script("renew")
	releaseScript      = script("release")
	confirmScript      = script("confirm")
	removeWaiterScript = script("remove_waiter")
	takeCaseScript     = script("take_case")
	returnCaseScript   = script("return_case")
	decideScript       = script("decide")
	passScript         = script("pass")
	strikeScript       = script("strike")
	transitionScript   = script("transition")
	sweepScript        = script("sweep")

	depositScript      = script("deposit", "scripts/deposits.lua")
	decideAmountScript = script("decide_amount", "scripts/deposits.lua")
	markRefundScript   = script("mark_refund", "scripts/deposits.lua")
	takeBackScript     = script("take_back", "scripts/deposits.lua")

	heartbeatScript = scriptWithoutCatchUp("heartbeat")
	dealScript      = scriptWithoutCatchUp("deal")
	suspendScript   = scriptWithoutCatchUp("suspend")
)

var includes = []string{"scripts/state.lua", "scripts/clock.lua", "scripts/lottery.lua", "scripts/browser.lua", "scripts/eligibility.lua",
	"scripts/addresses.lua", "scripts/plates.lua", "scripts/line.lua"}

func script(name string, moreIncludes ...string) *ledger.Script {
	return library.Script("scripts/"+name+".lua", slices.Concat(includes, moreIncludes)...)
}

// scriptWithoutCatchUp runs before, not after, what has come due.
func scriptWithoutCatchUp(name string) *ledger.Script {
	bare := library
	bare.Opening = ""
	return bare.Script("scripts/"+name+".lua", includes...)
}

func command(request ledger.Request, id int64, script *ledger.Script, args any) ledger.Command {
	return ledger.Command{Partition: Partition(id), Script: script, Keys: scriptKeys, Args: args, Request: request}
}

// A command is sent again for this long while the rush catches up with its deadlines.
const catchUpPatience = 30 * time.Second

// do runs a command once all that came due before it is settled.
func (s *Service) do(ctx context.Context, command ledger.Command) (ledger.Entry, error) {
	return s.retry(ctx, command.Partition.Number(), func() (ledger.Entry, error) { return s.ledger.Do(ctx, command) })
}

// retry repeats an attempt for as long as its script cannot decide yet, seeing to the cause each time.
func (s *Service) retry(ctx context.Context, id int64, attempt func() (ledger.Entry, error)) (ledger.Entry, error) {
	err := s.followSuspensionsOnce(ctx, id)
	for started := time.Now(); err == nil && time.Since(started) < catchUpPatience; {
		entry, answer := attempt()
		switch refusal, _ := fault.As(answer); refusal {
		case errNeedsHeartbeat:
			err = s.beatForAll(ctx, id)
		case errBehind, errBatchDue, errLotteryDue:
			err = s.catchUp(ctx, id)
		case errStockChanged:
			_, err = s.catalogs.current(ctx, id)
		default:
			return entry, answer
		}
	}
	return ledger.Entry{}, cmp.Or[error](err, ledger.ErrOverloaded)
}
