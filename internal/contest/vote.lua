-- Casts one ballot. Records: voted. Refuses: not_open, account_required, code_required, invalid_code,
-- unknown_candidate, candidate_disqualified, already_voted, captcha_required.
if current_state() ~= 'open' then
  return refuse('not_open')
end

local voter, name, user, browser = arg.person, arg.name, arg.user, arg.browser
if voters == 'accounts' and not arg.account then
  return refuse('account_required')
elseif voters == 'codes' then
  local number = arg.code and lookup(key.codes, arg.code)
  if not number then
    return refuse(arg.code and 'invalid_code' or 'code_required')
  end
  voter, name, user, browser = 'code:' .. number, nil, nil, nil
end

local standing = lookup(key.candidates, arg.candidate)
if standing ~= 'standing' then
  return refuse(standing and 'candidate_disqualified' or 'unknown_candidate')
end
local tally = key.votes .. arg.candidate
need(redis.call('EXISTS', tally) == 1)

-- Counts the voter's own ballots, and then all that count against them: those of their browser's other
-- identity and, where a browser is a voter, those of other accounts in it. The scope is '' or a candidate.
local function ballots_cast(scope, allowed)
  local own = slots_taken(voter .. scope .. '#', allowed)
  local all, other = own, voter == browser and user or voter ~= browser and browser
  if other then
    all = all + slots_taken(other .. scope .. '#', allowed)
  end
  if browser and voters == 'guests' then
    local by_accounts = redis.call('HMGET', key.voters, browser .. scope .. '+', browser .. scope .. '+' .. (user or '-'))
    all = all + tonumber(by_accounts[1] or 0) - tonumber(by_accounts[2] or 0)
  end
  return own, all
end

local function refuse_at_limit(what, limit)
  local period = rules[4] == 'day' and ' a day' or ''
  return refuse_when_sure(string.format('already_voted %s. The limit is %d%s.', what, limit, period))
end

local for_candidate = '@' .. arg.candidate
local own, cast, own_for_candidate, cast_for_candidate = 0, 0, 0, 0
if day == last_day then
  own, cast = ballots_cast('', per_voter)
  if cast > 0 and cast < per_voter then
    own_for_candidate, cast_for_candidate = ballots_cast(for_candidate, per_candidate)
  end
  if cast >= per_voter then
    return refuse_at_limit('You have used your votes', per_voter)
  elseif cast_for_candidate >= per_candidate then
    return refuse_at_limit('You have used your votes for this candidate', per_candidate)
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
local in_browser = browser ~= voter and browser or nil
local function take_slot(scope, slot)
  redis.call('HSETNX', key.voters, voter .. scope .. '#' .. slot, arg.candidate)
  if in_browser then
    redis.call('HINCRBY', key.voters, browser .. scope .. '+', 1)
    redis.call('HINCRBY', key.voters, browser .. scope .. '+' .. voter, 1)
  end
end
take_slot('', own + 1)
if per_voter > 1 then
  take_slot(for_candidate, own_for_candidate + 1)
end
local ballots = redis.call('INCR', key.ballots)
return record('voted', {
  ballot = ballots + skipped, candidate = tonumber(arg.candidate), voter = voter, name = name, browser = in_browser, address = arg.address,
  day = day, slot = own + 1, candidate_slot = own_for_candidate + 1, left = per_voter - cast - 1,
  votes = redis.call('INCR', tally), total = ballots - voided,
})
