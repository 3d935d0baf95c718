-- Gives a script that has key.schedule these names.
--
--   current_state()    the state by Redis's clock; it notes state_changed if a deadline has passed
--   captcha_passed()   whether the event needs no captcha, or the command's proof is of its kind
--   schedule_due()     when the state will next change by itself, or nil: a sweep's next_due
--   transition(action, data)
--                      the whole answer to open, pause or close; it records state_changed, with any data

local schedule

local function read_schedule()
  if not schedule then
    local fields = redis.call('HMGET', key.schedule, 'state', 'opens_at', 'closes_at', 'captcha')
    schedule = {
      state = need(fields[1]), opens_at = tonumber(fields[2]), closes_at = tonumber(fields[3]), captcha = fields[4],
    }
  end
  return schedule
end

local function state_by_clock(state)
  if state == 'draft' or state == 'closed' then
    return state
  elseif schedule.closes_at ~= 0 and now >= schedule.closes_at then
    return 'closed'
  elseif state == 'paused' then
    return state
  end
  return now < schedule.opens_at and 'scheduled' or 'open'
end

local function schedule_due()
  local state = read_schedule().state
  if state == 'scheduled' then
    return math.max(schedule.opens_at, 1)
  elseif schedule.closes_at ~= 0 and (state == 'open' or state == 'paused') then
    return schedule.closes_at
  end
end

local function store_state(state)
  begin()
  redis.call('HSET', key.schedule, 'state', state)
  schedule.state = state
  local deadline = schedule_due()
  if deadline then
    due_at(deadline)
  end
  return {state = state}
end

local function current_state()
  local state = state_by_clock(read_schedule().state)
  if state ~= schedule.state then
    note('state_changed', store_state(state))
  end
  return state
end

local function captcha_passed()
  return read_schedule().captcha == 'none' or has_proof(schedule.captcha)
end

local function transition(action, data)
  local state = current_state()
  local wanted = state_by_clock(({open = 'open', pause = 'paused', close = 'closed'})[action])
  if action == 'open' and wanted == 'closed' then
    return refuse('closing_time_passed')
  elseif action ~= 'open' and state == 'draft' then
    return refuse('not_published')
  elseif action == 'pause' and state == 'closed' then
    return refuse('already_closed')
  end
  data = data or {}
  data.state = wanted
  if wanted == state then
    return unchanged(data)
  end
  store_state(wanted)
  return record('state_changed', data)
end
