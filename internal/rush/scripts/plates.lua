-- How a plate moves between free, held and sold.

local function mark(plate, letter)
  redis.call('SETRANGE', key.board, plate - 1, letter)
end

local function is_free(plate)
  return redis.call('GETRANGE', key.board, plate - 1, plate - 1) == 'f'
end

-- Takes a plate that was seen to be free. If it is not, its claim was lost from Redis.
local function grab(plate)
  begin()
  need(redis.call('INCR', key.claim .. plate) == 1 and is_free(plate))
  count('free', -1)
end

-- Gives a hold its whole time, or until a later deadline.
local function start_clock(hold, at_least)
  start_heartbeat()
  hold.state, hold.expires = 'held', math.max(now + rush.hold_millis, at_least or 0)
  redis.call('ZADD', key.expiries, hold.expires, hold.hold)
  due_at(hold.expires)
end

local pricing

-- Fixes what a new hold costs, and the seed of its payment code. SQL refuses a code that another hold has.
local function set_terms(hold)
  pricing = pricing or redis.call('HMGET', key.rush, 'price', 'code_key')
  hold.amount = rush.priced > 0 and redis.call('HGET', key.prices, hold.plate) or pricing[1] ~= '' and pricing[1] or nil
  hold.code_seed = string.sub(redis.sha1hex(string.format('%s %d %d', need(pricing[2]), hold.hold, now)), 1, 16)
  hold.stock = rush.stock
end

local function attach(plate, person)
  need(redis.call('HSETNX', key.people, person, plate) == 1 and redis.call('HSETNX', key.plates, plate, person) == 1)
  mark(plate, 'h')
  count('held', 1)
end

local function open_hold(plate, person)
  grab(plate)
  attach(plate, person)
  count_at_address('holds', person, 1)
  local hold = {hold = count('last_hold', 1), plate = plate, person = person, state = 'review', expires = 0}
  set_terms(hold)
  if rush.review then
    redis.call('RPUSH', key.review, hold.hold)
    count('cases', 1)
  else
    start_clock(hold)
  end
  return store_hold(hold)
end

local function close_case(hold)
  if redis.call('ZREM', key.leases, hold.hold) == 1 then
    redis.call('LREM', key.reviewing, 1, hold.hold)
    count('cases_taken', -1)
  else
    redis.call('LREM', key.review, 1, hold.hold)
  end
  count('cases', -1)
end

-- Undoes what open_hold did, short of freeing the plate.
local function detach(hold)
  count('held', -1)
  redis.call('HDEL', key.people, hold.person)
  redis.call('HDEL', key.plates, hold.plate)
  if hold.state == 'review' then
    close_case(hold)
  else
    redis.call('ZREM', key.expiries, hold.hold)
  end
end

-- Sells a running hold's plate, or the free plate of one that has ended.
local function sell(hold)
  if hold.state == 'held' then
    detach(hold)
  else
    grab(hold.plate)
    count_at_address('holds', hold.person, 1)
  end
  need(redis.call('HSETNX', key.owners, hold.person, hold.plate) == 1)
  mark(hold.plate, 's')
  count('sold', 1)
  hold.state = 'sold'
  return store_hold(hold)
end

local function turn_of(plate)
  return tonumber(redis.call('HGET', key.turns, plate) or plate)
end

-- A claimed plate stays on its list until dealing passes over it. So a freed one rejoins the list
-- only if that has happened, and is never on it twice. Returns its new turn, if it has one.
local function relist(plate)
  local tier = redis.call('GETRANGE', key.tiers, plate - 1, plate - 1) == 'p' and 'premium' or 'normal'
  if turn_of(plate) <= rush[tier .. '_dealt'] then
    redis.call('HSET', key.turns, plate, count('last_turn', 1))
    redis.call('RPUSH', key[tier], plate)
    count(tier, 1)
    return rush.last_turn
  end
end

-- Ends a live or sold hold, and frees its plate.
local function end_hold(hold, state)
  if hold.state == 'sold' then
    count('sold', -1)
    redis.call('HDEL', key.owners, hold.person)
  else
    detach(hold)
  end
  count_at_address('holds', hold.person, -1)
  redis.call('DEL', key.claim .. hold.plate)
  mark(hold.plate, 'f')
  count('free', 1)
  hold.state, hold.turn = state, relist(hold.plate)
  return store_hold(hold)
end

-- Takes the first free plate off a tier's list, along with the taken ones before it.
local function next_free(tier)
  local reach = 1
  while rush[tier] > 0 do
    local plates, claims = redis.call('LRANGE', key[tier], 0, reach - 1), {}
    for i, plate in ipairs(plates) do
      claims[i] = key.claim .. plate
    end
    local taken, passed = redis.call('MGET', unpack(claims)), 1
    while taken[passed] and passed < #plates do
      passed = passed + 1
    end
    count(tier, -passed)
    count(tier .. '_dealt', turn_of(plates[passed]) - rush[tier .. '_dealt'])
    redis.call('LTRIM', key[tier], passed, -1)
    if not taken[passed] then
      return tonumber(plates[passed])
    end
    reach = math.min(4 * reach, 1000)
  end
end

-- Opens a hold on the next plate. Some plate must be free.
local function deal(person)
  local hold = open_hold(need(next_free('normal') or next_free('premium')), person)
  hold.lists_dealt = {normal = rush.normal_dealt, premium = rush.premium_dealt}
  return hold
end
