-- Accepts a deposit of the wrong amount, or lists it for a refund. Refuses: unknown_deposit, already_decided.
-- Notes: deposit_accepted or deposit_refused, and then as deposit.lua. Records: amount_decided.
local deposit, hold = read_correction()
if not deposit then
  return refuse_when_sure('unknown_deposit')
elseif deposit.outcome ~= 'wrong_amount' then
  return refuse_when_sure('already_decided')
end
local accepted = arg.choice == 'accept'
hold.totals = totals()
note(accepted and 'deposit_accepted' or 'deposit_refused', hold)
hold.replaces = true
local outcome = settle(hold, not accepted and 'wrong_amount' or refund_cause(hold))
return record('amount_decided', {
  hold = hold.hold, reference = arg.reference, amount = arg.amount, decision = arg.choice, outcome = outcome, reason = arg.reason,
})
