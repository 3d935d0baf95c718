-- Records deposits with distinct references, all or none. Refuses: unknown_hold, reference_used, under_review.
-- References are matched exactly: their reservations have settled the spelling.
-- Notes: sale_completed, sale_completed_late, refund_due, deposit_wrong_amount. Records: deposited.
local outcomes, fresh, revised, repeated, cancelled = {}, {}, {}, {}, {}
for i, deposit in ipairs(arg.deposits) do
  local hold, known = read_hold(deposit.hold), read_deposit(deposit.reference)
  if not hold then
    return refuse_when_sure('unknown_hold')
  elseif known and known.hold ~= hold.hold then
    return refuse_when_sure('reference_used')
  elseif known and known.outcome == 'wrong_amount' and deposit.amount and deposit.amount ~= known.detail then
    fresh[#fresh + 1], revised[i] = i, true -- the first amount was mistyped
  elseif known then
    outcomes[i], repeated[#repeated + 1] = known.outcome, i
    if known.outcome ~= 'refund_due' and refund_status(known, hold) then
      cancelled[#cancelled + 1] = i
    end
  elseif hold.state == 'review' then
    return refuse_when_sure('under_review')
  else
    fresh[#fresh + 1] = i
  end
end
local result = {outcomes = outcomes, repeated = repeated[1] and repeated, cancelled = cancelled[1] and cancelled}
if #fresh == 0 then
  return unchanged(result)
end

for _, i in ipairs(fresh) do
  local deposit = arg.deposits[i]
  local hold = read_hold(deposit.hold)
  hold.reference, hold.deposited, hold.by, hold.replaces = deposit.reference, deposit.amount, arg.by, revised[i]
  count('deposits', revised[i] and 0 or 1)
  if deposit.wrong then
    outcomes[i] = 'wrong_amount'
    store_deposit(deposit.reference, hold, 'wrong_amount', deposit.amount)
    note('deposit_wrong_amount', store_hold(hold))
  else
    outcomes[i] = settle(hold, refund_cause(hold))
  end
end
local only = #outcomes == 1 and arg.deposits[1] or {}
result.count, result.hold, result.reference = #fresh, only.hold, only.reference
return record('deposited', result)
