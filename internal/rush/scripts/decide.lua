-- Approves or rejects those of the holds that are under review.
-- Notes: hold_approved, hold_rejected. Records: reviewed.
local decided = {}
for _, id in ipairs(arg.hold_ids) do
  local hold = read_hold(id)
  if hold and hold.state == 'review' then
    begin()
    decided[#decided + 1], hold.by = id, arg.by
    if arg.decision == 'approve' then
      close_case(hold)
      start_clock(hold)
      note('hold_approved', store_hold(hold))
    else
      hold.reason = arg.reason
      note('hold_rejected', end_hold(hold, 'rejected'))
    end
  end
end
if #decided == 0 then
  return unchanged()
end
serve_waiters()
return record('reviewed', {decision = arg.decision, decided = decided, reason = arg.reason})
