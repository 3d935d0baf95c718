-- Records deposits with distinct references, all or none. Refuses: unknown_hold, reference_used, under_review.
-- References are matched exactly: their reservations have settled the spelling.
-- Notes: sale_completed, sale_completed_late, refund_due. Records: deposited.
read_rush()
local outcomes, fresh, repeated, cancelled = {}, {}, {}, {}
for i, deposit in ipairs(arg.deposits) do
  local hold = read_hold(deposit.hold)
  local paid_for, outcome = string.match(redis.call('HGET', key.deposits, deposit.reference) or '', '^(%d+) (.+)$')
  if not hold then
    return refuse_when_sure('unknown_hold')
  elseif paid_for and tonumber(paid_for) ~= hold.hold then
    return refuse_when_sure('reference_used')
  elseif paid_for then
    outcomes[i], repeated[#repeated + 1] = outcome, i
    if outcome ~= 'refund_due' and hold.state == 'cancelled' then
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

-- Money never overrules a clerk, and never buys a plate that has not passed review.
local function refund_cause(hold)
  if hold.state == 'held' then
    return nil
  elseif hold.state == 'sold' then
    return 'paid_twice'
  elseif hold.state == 'rejected' or hold.state == 'cancelled' or hold.expires == 0 then
    return 'hold_refused'
  elseif why_ineligible(hold.person) == 'already_has_plate' then
    return 'has_other_plate'
  elseif why_ineligible(hold.person) then
    return 'not_eligible'
  elseif not is_free(hold.plate) then
    return 'plate_gone'
  end
end

local function settle(hold, reference)
  hold.reference, hold.by, hold.reason = reference, arg.by, refund_cause(hold)
  if hold.reason then
    count('refunds', 1)
    note('refund_due', store_hold(hold))
    return 'refund_due'
  end
  hold.paid = true
  if hold.state == 'held' then
    note('sale_completed', sell(hold))
    return 'sold'
  end
  local departure = end_wait(hold.person)
  if departure then
    note('wait_ended', departure)
  end
  note('sale_completed_late', sell(hold))
  return 'sold_late'
end

count('deposits', #fresh)
for _, i in ipairs(fresh) do
  local deposit = arg.deposits[i]
  outcomes[i] = settle(read_hold(deposit.hold), deposit.reference)
  redis.call('HSET', key.deposits, deposit.reference, string.format('%d %s', deposit.hold, outcomes[i]))
end
local only = #outcomes == 1 and arg.deposits[1] or {}
result.count, result.hold, result.reference = #fresh, only.hold, only.reference
return record('deposited', result)
