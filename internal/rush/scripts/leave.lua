-- Leaves the waiting list, if the caller is in it. Records: wait_ended.
inspect()
local person = identify()
local departure = person and end_wait(person)
if not departure then
  return unchanged()
end
return record('wait_ended', departure)
