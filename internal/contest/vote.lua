-- Casts one ballot. Records: voted. Refuses: not_open, account_required, code_required, invalid_code,
-- unknown_candidate, candidate_disqualified, already_voted, captcha_required.

-- Reads a hash that is loaded even when it has no members, so that a lost one is noticed.
local function lookup(hash, field)
  local found = redis.call('HMGET', hash, field, 'loaded')
  need(found[2])
  return found[1]
end

local function today()
  local span = need(redis.call('ZREVRANGEBYSCORE', key.offsets, now, '-inf', 'LIMIT', 0, 1)[1])
  return math.floor((now + tonumber(string.match(span, ' (.+)'))) / 86400000)
end

-- Slots fill from 1 up, so halving finds the first free one. It is nil if the last is taken.
local function free_slot(prefix, last)
  if redis.call('HEXISTS', key.voters, prefix .. last) == 1 then
    return nil
  end
  local first = 1
  while first < last do
    local middle = math.floor((first + last) / 2)
    if redis.call('HEXISTS', key.voters, prefix .. middle) == 1 then
      first = middle + 1
    else
      last = middle
    end
  end
  return first
end

if current_state() ~= 'open' then
  return refuse('not_open')
end
local rules = redis.call('HMGET', key.rules, 'voters', 'per_voter', 'per_candidate', 'period', 'voided')
local voters, per_voter, per_candidate = need(rules[1]), tonumber(rules[2]), tonumber(rules[3])

local voter, name = arg.person, arg.name
if voters == 'accounts' and not arg.account then
  return refuse('account_required')
elseif voters == 'codes' then
  local number = arg.code and lookup(key.codes, arg.code)
  if not number then
    return refuse(arg.code and 'invalid_code' or 'code_required')
  end
  voter, name = 'code:' .. number, nil
end

local standing = lookup(key.candidates, arg.candidate)
if standing ~= 'standing' then
  return refuse(standing and 'candidate_disqualified' or 'unknown_candidate')
end
need(redis.call('EXISTS', key.votes, key.ballots) == 2)

-- The day never goes back, even if the clock does.
local last_day = tonumber(need(redis.call('HGET', key.voters, 'day')))
local day = rules[4] == 'day' and math.max(today(), last_day) or 0
local slots, candidate_slots = voter .. '#', voter .. '@' .. arg.candidate .. '#'
local slot, candidate_slot = 1, 1
if day == last_day then
  slot = free_slot(slots, per_voter)
  if slot and slot > 1 then
    candidate_slot = free_slot(candidate_slots, per_candidate)
  end
  if not (slot and candidate_slot) then
    return refuse_when_sure('already_voted')
  end
end
if not captcha_passed() then
  return refuse('captcha_required')
end

begin()
if day ~= last_day then
  redis.call('UNLINK', key.voters)
  redis.call('HSET', key.voters, 'day', day)
end
redis.call('HSETNX', key.voters, slots .. slot, arg.candidate)
if per_voter > 1 then
  redis.call('HSETNX', key.voters, candidate_slots .. candidate_slot, arg.candidate)
end
local ballot = redis.call('INCR', key.ballots)
return record('voted', {
  ballot = ballot, candidate = tonumber(arg.candidate), voter = voter, name = name, address = arg.address,
  day = day, slot = slot, candidate_slot = candidate_slot, left = per_voter - slot,
  votes = redis.call('INCR', key.votes), total = ballot - tonumber(rules[5]),
})
