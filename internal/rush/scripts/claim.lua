-- Grabs one plate. Records: hold_created.
-- Refuses: not_open, captcha_required, stock_changed, unknown_plate, plate_taken, not_eligible, already_has_plate.
local refusal = refusal_at_a_glance()
if refusal then
  return refusal
end
inspect()
local person, name = identify(rush.entry)
if not person then
  return refuse_when_sure('not_eligible')
elseif plate_of(person) then
  return refuse_when_sure('already_has_plate')
end
return record('hold_created', open_hold(arg.plate, person, name))
