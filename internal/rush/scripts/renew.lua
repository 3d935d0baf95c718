-- Gives the people who still wait a full time limit again. Records: waits_renewed.
local waits, ends = {}, nil
for _, person in ipairs(arg.people) do
  local wait = read_waiter(person)
  if wait then
    ends = set_deadline(key.wait_ends, person, rush.wait_millis)
    waits[#waits + 1] = wait
  end
end
if #waits == 0 then
  return unchanged()
end
return record('waits_renewed', {waits = waits, ends = ends})
