-- Makes a hold final at its holder's word. Records: sale_completed.
-- Refuses: unknown_hold, not_holder, deposit_required, under_review, hold_ended.
local hold = read_hold(arg.hold)
if not hold then
  return refuse_when_sure('unknown_hold')
elseif not acts_for(hold.person) then
  return refuse_when_sure('not_holder')
elseif rush.confirm ~= 'holder' then
  return refuse_when_sure('deposit_required')
elseif hold.state == 'sold' then
  return unchanged(hold)
elseif hold.state ~= 'held' then
  return refuse_when_sure(hold.state == 'review' and 'under_review' or 'hold_ended')
end
return record('sale_completed', sell(hold))
