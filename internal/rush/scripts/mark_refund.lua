-- Marks a refund paid, void, or due again. Refuses: unknown_deposit, unknown_refund.
-- Records: refund_paid, refund_voided, refund_reinstated.
local deposit, hold = read_correction()
if not deposit then
  return refuse_when_sure('unknown_deposit')
end
local status = refund_status(deposit, hold)
if not status then
  return refuse_when_sure('unknown_refund')
elseif status == arg.choice then
  return unchanged()
end
count('refunds', arg.choice == 'due' and 1 or status == 'due' and -1 or 0)
store_deposit(arg.reference, hold, deposit.outcome, arg.choice ~= 'due' and arg.choice or nil)
hold.totals = totals()
return record(({paid = 'refund_paid', void = 'refund_voided', due = 'refund_reinstated'})[arg.choice], hold)
