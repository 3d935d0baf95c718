-- Takes someone out of the line for a clerk. Refuses: unknown_wait. Records: wait_removed.
if read_waiter(arg.person) ~= arg.wait then
  return refuse_when_sure('unknown_wait')
end
local departure = end_wait(arg.person)
departure.person, departure.reason, departure.by = arg.person, arg.reason, arg.by
return record('wait_removed', departure)
