-- Leaves the waiting list, if the caller is in it. Refuses: not_holder. Records: wait_ended.
local waiter = among_sharers(identify(), function(sharer) return read_waiter(sharer) and sharer end)
if not waiter then
  return unchanged()
elseif not acts_for(waiter) then
  return refuse_when_sure('not_holder')
end
return record('wait_ended', end_wait(waiter))
