-- What the votes of one batch share: the rules, their candidates and the day.

local function today()
  local span = need(redis.call('ZREVRANGEBYSCORE', key.offsets, now, '-inf', 'LIMIT', 0, 1)[1])
  return math.floor((now + tonumber(string.match(span, ' (.+)'))) / 86400000)
end

local rules = redis.call('HMGET', key.rules, 'per_voter', 'per_candidate', 'per_address', 'period', 'skipped', 'per_category')
local per_voter, per_candidate, per_address = tonumber(need(rules[1])), tonumber(rules[2]), tonumber(rules[3])
local per_category = tonumber(rules[6]) -- zero unless each category has an allowance
local one_vote_each = per_voter == 1 and per_category == 0 -- the opposite of keepsCandidateSlots
local skipped = tonumber(rules[5]) -- ballot ids that restores have passed over

local categories, expected = lookup_each(key.candidates, 'candidate'), {key.codes, key.passes, key.addresses}
for candidate, category in pairs(categories) do
  expected[#expected + 1] = category and category ~= 'disqualified' and key.votes .. candidate or nil
end
need(redis.call('EXISTS', unpack(expected)) == #expected)
local counts = redis.call('MGET', key.ballots, key.voided, key.provisional)
local voided, provisional = tonumber(need(counts[1] and counts[2])), tonumber(need(counts[3]))

-- The day never goes back, even if the clock does.
local last_day = tonumber(need(redis.call('HGET', key.voters, 'day')))
local day = rules[4] == 'day' and math.max(today(), last_day) or 0
