-- Gives a script that has participant.Keys, and a Caller among its arguments, these names.
--
--   read_admission()   the event's admission, with who as in Go
--   identify()         the id that the caller's acts carry in this event, or nil and a refusal's code
--   change_pass(on_granted)
--                      the whole answer to a change of pass; it calls on_granted, if any, with a new pass's person

local admission

local function read_admission()
  if not admission then
    local fields = redis.call('HMGET', key.admission, 'who', 'accepted', 'refusal')
    admission = {who = need(fields[1]), accepted = fields[2], refusal = fields[3]}
  end
  return admission
end

-- Reads a hash that is loaded even when it has no members, so that a lost one is noticed.
local function lookup(hash, field)
  local found = redis.call('HMGET', hash, field, 'loaded')
  need(found[2])
  return found[1]
end

-- Looks up one argument of each command in the batch, in a hash that the script does not change.
local function lookup_each(hash, name)
  local fields, values = arg_of_each(name), {}
  local found = redis.call('HMGET', hash, 'loaded', unpack(fields))
  need(found[1])
  for i, field in ipairs(fields) do
    values[field] = found[i + 1]
  end
  return values
end

local function has_accepted_credential()
  for _, credential in ipairs(arg.credentials or {}) do
    if string.find(admission.accepted, ' ' .. credential .. ' ', 1, true) then
      return true
    end
  end
end

local function pass_of(caller)
  return caller and lookup(key.passes, caller) or nil
end

local function identify()
  local who = read_admission().who
  if who == 'guests' or has_accepted_credential() then
    return arg.caller
  elseif who == 'codes' and arg.code then
    local number = lookup(key.codes, arg.code)
    if not number then
      return nil, 'invalid_code'
    end
    return 'code:' .. number
  elseif who == 'codes' or who == 'roster' then
    -- Someone who entered as a guest is still that person after logging in.
    local person = pass_of(arg.caller) or pass_of(arg.browser)
    if person and string.find(person, who == 'codes' and '^code:' or '^roster:') then
      return person
    end
  end
  return nil, admission.refusal
end

local function change_pass(on_granted)
  if arg.person and arg.epoch ~= epoch then
    return refuse('lists_changed')
  end
  -- Someone who signs out must not become the person whom the browser entered as before logging in.
  if not arg.person and arg.browser ~= arg.caller and pass_of(arg.browser) then
    begin()
    redis.call('HDEL', key.passes, arg.browser)
    note('pass_changed', {caller = arg.browser})
  end
  if pass_of(arg.caller) == arg.person then
    return unchanged()
  end
  begin()
  if arg.person then
    redis.call('HSET', key.passes, arg.caller, arg.person)
    if on_granted then
      on_granted(arg.person)
    end
  else
    redis.call('HDEL', key.passes, arg.caller)
  end
  return record('pass_changed', {caller = arg.caller, person = arg.person})
end
