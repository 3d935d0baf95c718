-- Grabs one plate. Records: hold_created.
-- Refuses: not_open, captcha_required, stock_changed, unknown_plate, plate_taken, not_eligible, already_has_plate, address_limit.
local closed = why_not_open()
if closed then
  return refuse(closed)
elseif not captcha_passed() then
  return refuse('captcha_required')
end
if rush.stock ~= arg.stock then
  return refuse_when_sure('stock_changed')
elseif not arg.plate then
  return refuse_when_sure('unknown_plate')
end

local person = identify()
local own = among_sharers(person, plate_of)
if own ~= tonumber(arg.plate) and redis.call('EXISTS', key.claim .. arg.plate) == 1 then
  return refuse('plate_taken')
end
leave_idle_pair(person)
local refusal = why_ineligible(person) or own and 'already_has_plate'
if refusal then
  return refuse_when_sure(refusal)
elseif address_refuses(person) then
  return refuse('address_limit')
end
pair_with_browser(person)
local address = note_address(person)
return record('hold_created', with_address(open_hold(tonumber(arg.plate), person), address))
