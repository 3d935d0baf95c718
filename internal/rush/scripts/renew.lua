-- Gives the people who still wait a full time limit again. Records: waits_renewed.
inspect()
local tickets, ends = {}, nil
for _, person in ipairs(arg.people) do
  local ticket = read_waiter(person)
  if ticket then
    ends = set_deadline(key.wait_ends, person, rush.wait_millis)
    tickets[#tickets + 1] = ticket
  end
end
if #tickets == 0 then
  return unchanged()
end
return record('waits_renewed', {tickets = tickets, ends = ends})
