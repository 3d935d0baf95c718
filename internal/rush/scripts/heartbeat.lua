-- Reads the clock or, told that SQL took a write, renews it. It settles no deadline.
-- Notes: clock_changed, outage_ended, hold_extended.
read_rush()
local function clock_status()
  return {alive_at = alive_at(), beating_since = rush.beating_since, extending = rush.unextended_until ~= 0}
end

-- A Redis that answers reads but takes no write must fail here, before SQL hears that the rush is alive.
if arg.probe then
  redis.call('SET', key.alive, redis.call('GET', key.alive) or 0)
end

-- A write as old as an outage says nothing about now.
if not arg.written or now - arg.written.at >= arg.min_outage then
  return reply(clock_status())
end

-- Goes from the latest deadline down, so that an extended hold is never met again.
local function extend_some_holds()
  local length = rush.beating_since - rush.outage_began_at
  local ids = redis.call('ZREVRANGEBYSCORE', key.expiries, string.format('%d', rush.unextended_until),
    string.format('(%d', rush.outage_began_at), 'LIMIT', 0, arg.step)
  local reached
  begin()
  for _, id in ipairs(ids) do
    local hold = read_hold(id)
    reached = hold.expires
    hold.was, hold.expires = reached, math.max(reached + length, now + arg.min_left)
    redis.call('ZADD', key.expiries, hold.expires, id)
    note('hold_extended', store_hold(hold))
  end
  if #ids == arg.step then
    set_clock('unextended_until', reached)
  else
    set_clock('unextended_until', 0)
    note_clock('clock_changed')
    due_at(now)
  end
end

local function end_outage(began)
  set_clock('beating_since', now)
  set_clock('stopped_millis', rush.stopped_millis + now - began)
  set_clock('outage_began_at', began)
  set_clock('unextended_until', tonumber(redis.call('ZRANGE', key.expiries, -1, -1, 'WITHSCORES')[2] or 0))
  note_clock('outage_ended')
end

local last_alive = math.max(alive_at(), arg.written.alive_at)
local gap = rush.beating_since ~= 0 and now - last_alive >= arg.min_outage
if not gap then
  redis.call('SET', key.alive, now_text)
elseif rush.unextended_until == 0 then -- otherwise the gap lasts until the one before it is made up for
  end_outage(last_alive)
end

current_state()
if rush.unextended_until ~= 0 then
  extend_some_holds()
elseif clocks_running() or (schedule_due() or math.huge) < now + arg.schedule_within then
  start_heartbeat()
elseif rush.beating_since ~= 0 then
  set_clock('beating_since', 0)
  note_clock('clock_changed')
end
return (noted and unchanged or reply)(clock_status())
