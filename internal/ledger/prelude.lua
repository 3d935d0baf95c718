-- Comes before every domain script, and gives it these names.
--
--   key.NAME, arg.NAME   the command's keys and arguments
--   now                  Redis's clock, in Unix milliseconds
--   need(value)          returns a value that must exist; if it does not, the partition is rebuilt
--   has_ticket(kind)     whether the command's ticket is good; if so, record spends it
--   begin()              call before the first write, so that a failure half-way causes a rebuild
--   note(kind, data)     journals a side effect, such as an expiry that came due
--   due                  when the next sweep is needed, or 0
--   due_at(time)         asks for a sweep no later than this
--   next_due(time)       replaces that time; nil means that nothing is pending
--
-- The script returns one of these.
--
--   record(kind, data, secret)   succeeds with a new entry, once that is committed
--   unchanged(data)              succeeds with no entry, once all that it saw is committed
--   refuse(code)                 refuses at once: "someone else has it"
--   refuse_when_sure(code)       refuses once SQL agrees with all that it saw: "you already did", or
--                                "there is no such thing", which a Redis from an older file may not know
--   reply(data)                  answers a read at once

local meta_key, journal_key, request_key, ticket_key = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local request_id, fingerprint, actor = ARGV[1], ARGV[2], ARGV[3]
local ticket_id, ticket_kind, ticket_expires = ARGV[4], ARGV[5], ARGV[6]

local meta = redis.call('HMGET', meta_key, 'state', 'epoch', 'seq', 'head', 'committed', 'due')
if meta[1] ~= 'ready' then
  return {meta[1] == 'dormant' and 'dormant' or 'stale'}
end
local epoch, seq, head, due = meta[2], tonumber(meta[3]), meta[4], tonumber(meta[6])

local earlier = redis.call('GET', request_key)
if earlier then
  local earlier_seq, earlier_id = string.match(earlier, '(%d+) (%w+)')
  return {'repeated', epoch, earlier_seq, earlier_id}
end
if seq - tonumber(meta[5]) >= $MAX_UNCOMMITTED then
  return {'full'}
end

local arg, key = cjson.decode(ARGV[7]), {}
for i = 5, #KEYS do
  key[ARGV[i + 3]] = KEYS[i]
end
local clock = redis.call('TIME')
local now = tonumber(clock[1]) * 1000 + math.floor(tonumber(clock[2]) / 1000)
local begun, spent = false, ''

local function begin()
  if not begun then
    redis.call('HSET', meta_key, 'state', 'dirty')
    begun = true
  end
end

local function need(value)
  if not value then
    begin()
    error('$KEY_MISSING')
  end
  return value
end

local function has_ticket(kind)
  local good = ticket_id ~= '' and ticket_kind == kind and now < tonumber(ticket_expires)
    and redis.call('EXISTS', ticket_key) == 0
  spent = good and ticket_id or ''
  return good
end

local function next_due(time)
  begin()
  due = time or 0
end

local function due_at(time)
  if due == 0 or time < due then
    next_due(time)
  end
end

-- The two engines disagree about an empty table.
local function encode(data)
  return (data == nil or next(data) == nil) and '{}' or cjson.encode(data)
end

-- The id depends on the chain and the clock, so a command that runs again never makes the same one.
local function append(kind, json, ...)
  begin()
  local previous = head
  seq = seq + 1
  head = string.sub(redis.sha1hex(previous .. request_id .. clock[1] .. clock[2]), 1, 16)
  redis.call('XADD', journal_key, string.format('%d-0', seq),
    'id', head, 'prev', previous, 'kind', kind, 'at', now, 'data', json, ...)
end

local function note(kind, data)
  append(kind, encode(data))
end

local function answer(outcome, kind, json)
  if begun then
    redis.call('HSET', meta_key, 'state', 'ready', 'seq', seq, 'head', head, 'due', due)
  end
  return {outcome, epoch, seq, head, now, kind or '', json or '', seq - tonumber(meta[3])}
end

local function record(kind, data, secret)
  local json = encode(data)
  append(kind, json, 'request', request_id, 'fingerprint', fingerprint, 'actor', actor,
    'ticket', spent, 'secret', secret or '')
  redis.call('SET', request_key, string.format('%d %s', seq, head),
    'PX', fingerprint == '' and $OWN_KEY_LIFE or $CLIENT_KEY_LIFE)
  if spent ~= '' then
    redis.call('SET', ticket_key, '1', 'PX', $TICKET_LIFE)
  end
  return answer('recorded', kind, json)
end

local function unchanged(data)
  if fingerprint == '' then
    return answer('unchanged', 'unchanged', encode(data))
  end
  -- A client's key must bring back this answer, whatever happens meanwhile.
  actor = ''
  return record('unchanged', data)
end

local function refuse(code)
  return answer('refused', code)
end

local function refuse_when_sure(code)
  return answer('refused_when_sure', code)
end

local function reply(data)
  return answer('replied', '', encode(data))
end
