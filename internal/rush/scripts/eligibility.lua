-- Who may be given a plate. A claim, a draw, dealing and a late deposit all ask here.

local function bar_of(person)
  return rush.bars > 0 and redis.call('HGET', key.bars, person) or nil
end

-- Returns why a person may not be given a plate now, as a refusal's code, or nothing if they may.
local function why_ineligible(person)
  local partner = partner_of(person)
  if not person or bar_of(person) or partner and bar_of(partner) then
    return 'not_eligible'
  elseif plate_of(person) or partner and plate_of(partner) then
    return 'already_has_plate'
  end
end

-- Bars a person for a cause or, without one, lifts their bar.
local function set_bar(person, cause)
  begin()
  if cause then
    count('bars', redis.call('HSET', key.bars, person, cause))
  else
    count('bars', -redis.call('HDEL', key.bars, person))
  end
  note('bar_changed', {person = person, cause = cause})
end
