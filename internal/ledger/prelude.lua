-- Comes before every domain script, and gives it these names. One call of Redis may decide a batch
-- of commands: the script's includes then run once, and its own file once for each command.
--
--   key.NAME, arg.NAME   the command's keys and arguments
--   arg_of_each(name)    that argument of each command in the batch that has it, for one read to serve all
--   now                  Redis's clock, in Unix milliseconds
--   epoch                the partition's, as text; every edit and rebuild changes it
--   need(value)          returns a value that must exist; if it does not, the partition is rebuilt
--   has_proof(kind)     whether the command's proof is good; if so, record spends it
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
--
-- A refusal's code may be followed by a space and a more exact message.

local meta_key, journal_key, request_prefix, proof_prefix = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local meta = redis.call('HMGET', meta_key, 'state', 'epoch', 'seq', 'head', 'committed', 'due')
if meta[1] ~= 'ready' then
  return {meta[1] == 'retired' and 'retired' or 'stale'}
end
local epoch, seq, head, committed, due = meta[2], tonumber(meta[3]), meta[4], tonumber(meta[5]), tonumber(meta[6])
local key = {}
for i = 5, #KEYS do
  key[ARGV[i - 4]] = KEYS[i]
end
local clock = redis.call('TIME')
local now = tonumber(clock[1]) * 1000 + math.floor(tonumber(clock[2]) / 1000)
local now_text, clock_text, begun, noted = string.format('%d', now), clock[1] .. clock[2], false, false

local commands = {}
for at = #KEYS - 3, #ARGV do
  commands[#commands + 1] = cjson.decode(ARGV[at])
end

local function arg_of_each(name)
  local values = {}
  for _, command in ipairs(commands) do
    values[#values + 1] = command.arg[name]
  end
  return values
end

-- The command that is being decided.
local arg, request_id, fingerprint, actor, proof, spent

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

local function has_proof(kind)
  local good = proof and proof.kind == kind and now < proof.expires and redis.call('EXISTS', proof_prefix .. proof.id) == 0
  spent = good and proof.id or ''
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

-- The batch's entries go into the journal together, as one message with the seq of the last.
local entries, seq_text = {}, meta[3]

-- The id depends on the chain and the clock, so a command that runs again never makes the same one.
-- The fields are in the order that parseEntries reads.
local function append(kind, json, ...)
  begin()
  local previous = head
  seq = seq + 1
  seq_text, head = string.format('%d', seq), string.sub(redis.sha1hex(previous .. request_id .. clock_text), 1, 16)
  entries[#entries + 1] = table.concat({head, previous, kind, now_text, json, ...}, '\0')
end

local function note(kind, data)
  noted = true
  append(kind, encode(data), '', '', '', '', '')
end

-- Request keys are fields of a hash for each period, so that a million load and leave in a moment.
-- A client's are kept longer than our own. restoreRequests spells them in the same way.
local clients_keys, own_keys = {life = $CLIENT_KEY_LIFE, added = {}}, {life = $OWN_KEY_LIFE, added = {}}

local function keys_like(command_fingerprint)
  return command_fingerprint and clients_keys or own_keys
end

local function requests_key(keys, periods_ago)
  return request_prefix .. string.format('%d:%d', keys.life, math.floor(now / keys.life) - periods_ago)
end

-- For each request that has made an entry already, its seq, id and time.
local positions = {}

local function recall_requests(keys)
  local ids = {}
  for _, command in ipairs(commands) do
    ids[#ids + 1] = keys_like(command.fingerprint) == keys and command.request or nil
  end
  if #ids == 0 then
    return
  end
  -- The next period has keys only if the clock has gone back, as it may in a failover.
  for periods_ago = 1, -redis.call('EXISTS', requests_key(keys, -1)), -1 do
    for i, position in ipairs(redis.call('HMGET', requests_key(keys, periods_ago), unpack(ids))) do
      if position and now - tonumber(string.match(position, '%d+$')) < keys.life then
        positions[ids[i]] = position
      end
    end
  end
end

local function remember_request()
  local added = keys_like(fingerprint).added
  positions[request_id] = seq_text .. ' ' .. head .. ' ' .. now_text
  added[#added + 1] = request_id
  added[#added + 1] = positions[request_id]
end

local function store_requests(keys)
  if #keys.added > 0 then
    redis.call('HSET', requests_key(keys, 0), unpack(keys.added))
    redis.call('PEXPIRE', requests_key(keys, 0), keys.life)
  end
end

-- An answer is one text, in the order that parseAnswer reads, since Redis is slow to return a table.
local function answer(outcome, kind, json)
  return outcome .. '\0' .. seq_text .. '\0' .. head .. '\0' .. kind .. '\0' .. json
end

local function record(kind, data, secret)
  local json = encode(data)
  append(kind, json, request_id, fingerprint or '', actor, spent, secret or '')
  remember_request()
  if spent ~= '' then
    redis.call('SET', proof_prefix .. spent, '1', 'PX', '$PROOF_LIFE')
  end
  return answer('recorded', kind, json)
end

local function unchanged(data)
  if not fingerprint then
    return answer('unchanged', 'unchanged', encode(data))
  end
  -- A client's key must bring back this answer, whatever happens meanwhile.
  actor = ''
  return record('unchanged', data)
end

-- Most of a rush is refusals, so theirs is the shortest answer: the code alone.
local function refuse(code)
  return code
end

local function refuse_when_sure(code)
  return answer('refused_when_sure', code, '')
end

local function reply(data)
  return answer('replied', '', encode(data))
end

local function decide(script, command)
  request_id, fingerprint, actor = command.request, command.fingerprint, command.actor or ''
  arg, proof, spent = command.arg, command.proof, ''
  if positions[request_id] then
    local its_seq, its_id = string.match(positions[request_id], '(%d+) (%w+)')
    return table.concat({'repeated', its_seq, its_id, '', ''}, '\0')
  elseif seq - committed >= $MAX_UNCOMMITTED then
    return answer('full', '', '')
  end
  return script()
end

-- Returns 'decided', or 'noted' if there were side effects; the epoch and the time; and each command's answer.
local function decide_each(script)
  recall_requests(clients_keys)
  recall_requests(own_keys)
  local answers = {'decided', epoch, now}
  for _, command in ipairs(commands) do
    answers[#answers + 1] = decide(script, command) or error('the script gave no answer')
  end
  if #entries > 0 then
    redis.call('XADD', journal_key, seq_text .. '-0', 'entries', table.concat(entries, '\0'))
    store_requests(clients_keys)
    store_requests(own_keys)
  end
  if begun then
    redis.call('HSET', meta_key, 'state', 'ready', 'seq', seq_text, 'head', head, 'due', due)
  end
  answers[1] = noted and 'noted' or 'decided'
  return answers
end
