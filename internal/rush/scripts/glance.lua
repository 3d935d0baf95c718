-- The part of a claim that ends most of them. It needs few keys, and writes nothing.
local function refusal_at_a_glance()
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
  elseif redis.call('EXISTS', key.claim .. arg.plate) == 1 then
    local person = identify(settings[2])
    if person and plate_of(person) == arg.plate then
      return refuse_when_sure('already_has_plate')
    end
    return refuse('plate_taken')
  end
end

-- Where Go expects a refusal it sends only those keys, and the rest of the script is never set up.
if arg.glance then
  return (due == 0 or now < due) and refusal_at_a_glance() or refuse('look_again')
end
