-- How the hash of voters holds allowances. otherIDOf in vote.go says whose ballots count against a voter.
-- A scope is '' for the whole allowance, or '@' and a candidate.

-- Slots fill from 1 up, so halving counts those that are taken. The first is known to be.
local function slots_taken(prefix, last)
  local first = 1
  while first < last do
    local middle = math.ceil((first + last) / 2)
    if redis.call('HEXISTS', key.voters, prefix .. middle) == 1 then
      first = middle
    else
      last = middle - 1
    end
  end
  return first
end

-- Returns how many ballots the voter cast, and how many count against them. A new voter costs one read.
local function ballots_cast(voter, scope, allowed)
  local own_slots, other_slots = voter.id .. scope .. '#', (voter.other_id or '-') .. scope .. '#'
  local in_browser = (voter.browser_is_voter and voter.browser or '-') .. scope .. '+'
  local account = voter.id == voter.browser and (voter.other_id or '-') or voter.id
  local found = redis.call('HMGET', key.voters, own_slots .. '1', other_slots .. '1', in_browser, in_browser .. account)
  local own = found[1] and slots_taken(own_slots, allowed) or 0
  -- What the voter's own account cast in the browser is among the slots already.
  return own, own + (found[2] and slots_taken(other_slots, allowed) or 0) + (found[3] or 0) - (found[4] or 0)
end

-- The browser is given for a ballot that an account casts in one.
local function take_slot(voter, browser, scope, slot)
  redis.call('HSETNX', key.voters, voter.id .. scope .. '#' .. slot, arg.candidate)
  if browser then
    redis.call('HINCRBY', key.voters, browser .. scope .. '+', 1)
    redis.call('HINCRBY', key.voters, browser .. scope .. '+' .. voter.id, 1)
  end
end
