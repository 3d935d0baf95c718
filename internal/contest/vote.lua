-- Casts one ballot. Records: voted. Refuses: not_open, account_required, code_required, invalid_code,
-- unknown_candidate, candidate_disqualified, already_voted, captcha_required.
if current_state() ~= 'open' then
  return refuse('not_open')
end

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
local tally = key.votes .. arg.candidate
need(redis.call('EXISTS', tally) == 1)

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
  last_day = day
end
redis.call('HSETNX', key.voters, slots .. slot, arg.candidate)
if per_voter > 1 then
  redis.call('HSETNX', key.voters, candidate_slots .. candidate_slot, arg.candidate)
end
local ballot = redis.call('INCR', key.ballots)
return record('voted', {
  ballot = ballot, candidate = tonumber(arg.candidate), voter = voter, name = name, address = arg.address,
  day = day, slot = slot, candidate_slot = candidate_slot, left = per_voter - slot,
  votes = redis.call('INCR', tally), total = ballot - voided,
})
