-- Deals a plate, or gives a place in line. Records: hold_created, wait_joined, waits_renewed.
-- Refuses: not_open, captcha_required, not_eligible, already_has_plate, address_limit, line_full.
local closed = why_not_open()
if closed then
  return refuse(closed)
end
local person = identify()
leave_idle_pair(person)
local refusal = why_ineligible(person) or among_sharers(person, plate_of) and 'already_has_plate'
local waiter = among_sharers(person, function(sharer) return read_waiter(sharer) and sharer end)
if waiter and not refusal then
  pair_with_browser(person)
  local wait, ends = read_waiter(waiter), set_deadline(key.wait_ends, waiter, rush.wait_millis)
  return record('waits_renewed', {waits = {wait}, ends = ends, position = redis.call('LPOS', key.waiting, waiter) + 1})
elseif not captcha_passed() then
  return refuse('captcha_required')
elseif refusal then
  return refuse_when_sure(refusal)
elseif address_refuses(person) then
  return refuse('address_limit')
elseif rush.free == 0 and rush.waiting >= arg.max_waiting then
  return refuse('line_full')
end

pair_with_browser(person)
local address = note_address(person)
if rush.free > 0 then
  return record('hold_created', with_address(deal(person), address))
end
return record('wait_joined', with_address(join_line(person), address))
