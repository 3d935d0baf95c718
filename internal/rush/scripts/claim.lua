-- Grabs one plate. Records: hold_created.
-- Refuses: not_open, captcha_required, stock_changed, unknown_plate, plate_taken, not_eligible, already_has_plate.
if current_state() ~= 'open' then
  return refuse('not_open')
elseif not captcha_passed() then
  return refuse('captcha_required')
end
local settings = redis.call('HMGET', key.rush, 'stock', 'entry')
if need(settings[1]) ~= arg.stock then
  return refuse_when_sure('stock_changed')
elseif not arg.plate then
  return refuse_when_sure('unknown_plate')
end

-- Most claims end here, having written nothing.
if redis.call('EXISTS', key.claim .. arg.plate) == 1 then
  local person = identify(settings[2])
  if person and plate_of(person) == arg.plate then
    return refuse_when_sure('already_has_plate')
  end
  return refuse('plate_taken')
end

inspect()
local person, name = identify(rush.entry)
if not person then
  return refuse_when_sure('not_eligible')
elseif plate_of(person) then
  return refuse_when_sure('already_has_plate')
end
return record('hold_created', open_hold(arg.plate, person, name))
