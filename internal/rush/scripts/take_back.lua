-- Forgets a deposit that was recorded by mistake. Refuses: unknown_deposit, refund_paid.
-- Notes: deposit_taken_back. Records: deposit_undone.
local deposit, hold = read_correction()
if not deposit then
  return refuse_when_sure('unknown_deposit')
end
local refund = refund_status(deposit, hold)
if refund == 'paid' then
  return refuse_when_sure('refund_paid')
end

count('deposits', -1)
count('refunds', refund == 'due' and -1 or 0)
redis.call('HDEL', key.deposits, arg.reference)
if deposit.outcome == 'sold' or deposit.outcome == 'sold_late' then
  local successor = arg.successor and read_deposit(arg.successor)
  if hold.state ~= 'sold' then
    hold.paid = false
  elseif successor and successor.hold == hold.hold and refund_status(successor, hold) == 'due' then
    -- The holder's own payment was taken for a second one.
    count('refunds', -1)
    store_deposit(arg.successor, hold, deposit.outcome)
    hold.successor = arg.successor
  else
    hold.paid, hold.unsold = false, true
    if deposit.outcome == 'sold' then
      count('sold', -1)
      redis.call('HDEL', key.owners, hold.person)
      attach(hold.plate, hold.person)
      start_clock(hold, hold.expires)
    else
      end_hold(hold, arg.ended_as)
    end
  end
end
note('deposit_taken_back', store_hold(hold))
serve_waiters()
return record('deposit_undone', {hold = hold.hold, reference = arg.reference, reason = arg.reason})
