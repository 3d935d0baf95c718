-- Clocks run only while the rush is known to take writes. heartbeat.go says how that is found out.

-- A heartbeat lets deadlines fall due for the first time, and other commands go on for the second.
local due_within, commands_within = 250, 2000

local last_heartbeat

local function alive_at()
  last_heartbeat = last_heartbeat or tonumber(redis.call('GET', key.alive) or 0)
  return math.max(last_heartbeat, rush.beating_since)
end

-- The time by which waits and leases are kept. It stands still in an outage, so none has to be moved.
local function uptime()
  return now - rush.stopped_millis
end

local function clocks_running()
  return rush.held - rush.cases + rush.cases_taken + rush.waiting > 0
end

local function set_clock(name, value)
  begin()
  redis.call('HSET', key.rush, name, string.format('%d', value))
  rush[name] = value
end

local function note_clock(kind)
  note(kind, {totals = totals(), clock = {
    beating_since = rush.beating_since, stopped_millis = rush.stopped_millis,
    outage_began_at = rush.outage_began_at, unextended_until = rush.unextended_until,
  }})
end

local function start_heartbeat()
  if rush.beating_since == 0 then
    set_clock('beating_since', now)
    note_clock('clock_changed')
  end
end

local function needs_heartbeat()
  if rush.beating_since == 0 then
    return false
  elseif rush.unextended_until >= now + rush.hold_millis then
    return true -- a new hold would be taken for one that the outage met
  end
  local something_due = due ~= 0 and now >= due and clocks_running()
  return now - alive_at() > (something_due and due_within or commands_within)
end

-- Sets a deadline in uptime, and returns it.
local function set_deadline(deadlines, member, millis)
  start_heartbeat()
  begin()
  redis.call('ZADD', deadlines, uptime() + millis, member)
  due_at(now + millis)
  return uptime() + millis
end
