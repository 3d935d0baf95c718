-- Gives the people who still wait a full time limit again. Records: waits_renewed.
inspect()
local tickets, ends = {}, now + rush.wait_millis
for _, person in ipairs(arg.people) do
  local ticket = read_waiter(person)
  if ticket then
    due_at(ends)
    begin()
    redis.call('ZADD', key.wait_ends, ends, person)
    tickets[#tickets + 1] = ticket
  end
end
if #tickets == 0 then
  return unchanged()
end
return record('waits_renewed', {tickets = tickets, ends = ends})
