-- What the votes of one batch share: the rules, the day, and ways to look things up.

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

local rules = redis.call('HMGET', key.rules, 'voters', 'per_voter', 'per_candidate', 'period', 'voided', 'skipped')
local voters, per_voter, per_candidate, voided = need(rules[1]), tonumber(rules[2]), tonumber(rules[3]), tonumber(rules[5])
local skipped = tonumber(rules[6]) -- ballot ids that restores have passed over
need(redis.call('EXISTS', key.ballots) == 1)

-- The day never goes back, even if the clock does.
local last_day = tonumber(need(redis.call('HGET', key.voters, 'day')))
local day = rules[4] == 'day' and math.max(today(), last_day) or 0
