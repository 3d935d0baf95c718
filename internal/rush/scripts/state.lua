-- What every rush script builds on: the settings, the counters, and the record of a hold.

-- The settings and counters, once read_rush has read them.
local rush

-- Reads the rush. Redis drops an empty key, so the counters tell a lost key from an empty one.
local function read_rush()
  if rush then
    return
  end
  local numbers = {
    'hold_millis', 'wait_millis', 'review_millis', 'release_at', 'free', 'held', 'sold', 'waiting', 'cases', 'cases_taken',
    'refunds', 'deposits', 'partners', 'last_hold', 'last_wait', 'last_turn', 'normal', 'premium', 'normal_dealt', 'premium_dealt',
    'bars', 'beating_since', 'stopped_millis', 'outage_began_at', 'unextended_until', 'per_address',
    'priced', 'withdrawn', 'tickets', 'tickets_withdrawn', 'tickets_dealt', 'ticket_number', 'choices',
  }
  local values = redis.call('HMGET', key.rush, 'confirm', 'review', 'stock', 'phase', unpack(numbers))
  rush = {admission = read_admission().who, confirm = need(values[1]), review = values[2] == 'true', stock = values[3], phase = values[4]}
  for i, name in ipairs(numbers) do
    rush[name] = tonumber(values[i + 4])
  end

  local total, expected = rush.free + rush.held + rush.sold + rush.withdrawn, {key.rush}
  for name, size in pairs({
    board = total, tiers = total, turns = rush.last_turn - total, normal = rush.normal, premium = rush.premium,
    people = rush.held, plates = rush.held, owners = rush.sold, holds = rush.last_hold, expiries = rush.held - rush.cases,
    waiting = rush.waiting, waiters = rush.waiting, wait_ends = rush.waiting,
    review = rush.cases - rush.cases_taken, reviewing = rush.cases_taken, leases = rush.cases_taken,
    prices = rush.priced, deposits = rush.deposits, partners = rush.partners, bars = rush.bars, addresses = 1, address_rules = 1,
    tickets = rush.phase == 'tickets' and rush.tickets or 0, demand = rush.choices,
  }) do
    if size > 0 then
      expected[#expected + 1] = key[name]
    end
  end
  need(redis.call('EXISTS', unpack(expected)) == #expected)
end

local function count(name, by)
  begin()
  rush[name] = redis.call('HINCRBY', key.rush, name, by)
  return rush[name]
end

local function totals()
  return {counts = {free = rush.free, held = rush.held, sold = rush.sold}, waiting = rush.waiting, review = rush.cases, refunds = rush.refunds}
end

local function read_hold(id)
  local stored = redis.call('HGET', key.holds, id)
  if stored then
    local state, plate, expires, paid, person = string.match(stored, '^(%a+) (%d+) (%d+) (%d) (.*)$')
    return {hold = tonumber(id), state = state, plate = tonumber(plate), expires = tonumber(expires), paid = paid == '1', person = person}
  end
end

-- Stores a hold, and returns it as an entry's data.
local function store_hold(hold)
  redis.call('HSET', key.holds, hold.hold,
    string.format('%s %d %d %d %s', hold.state, hold.plate, hold.expires, hold.paid and 1 or 0, hold.person))
  hold.totals = totals()
  return hold
end

local function plate_of(person)
  return tonumber(redis.call('HGET', key.people, person) or redis.call('HGET', key.owners, person) or nil)
end
