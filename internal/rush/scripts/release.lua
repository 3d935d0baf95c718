-- Ends a hold for its holder, or a hold or sale for a clerk. Refuses: unknown_hold, not_holder, sale_final, hold_sold.
-- Notes: hold_released, hold_cancelled, sale_cancelled. Records: released.
local hold = read_hold(arg.hold)
if not hold then
  return refuse_when_sure('unknown_hold')
end
local own = arg.caller and acts_for(hold.person)
if not own and not arg.clerk then
  return refuse_when_sure('not_holder')
elseif hold.state == 'sold' and own then
  return refuse_when_sure('sale_final')
elseif hold.state == 'sold' and arg.unless_sold then
  return refuse_when_sure('hold_sold')
end

hold.reason, hold.by = arg.reason, arg.by
if hold.state == 'sold' then
  count('refunds', hold.paid and 1 or 0)
  note('sale_cancelled', end_hold(hold, 'cancelled'))
elseif hold.state ~= 'held' and hold.state ~= 'review' then
  return unchanged()
elseif own then
  note('hold_released', end_hold(hold, 'released'))
else
  note('hold_cancelled', end_hold(hold, 'cancelled'))
end
serve_waiters()
return record('released', {hold = hold.hold, state = hold.state, reason = arg.reason})
