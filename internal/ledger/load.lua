-- Runs one step of a rebuild or a patch: a command for each key after the first. It refuses if another loader
-- has taken over or Redis has lost an earlier step, and does nothing if it is sent twice.
local meta_key, loader, step = KEYS[1], ARGV[1], tonumber(ARGV[2])

local meta = redis.call('HMGET', meta_key, 'loader', 'step')
if meta[1] ~= loader then
  return 0
elseif tonumber(meta[2]) ~= step - 1 then
  return tonumber(meta[2]) == step and 1 or 0
end

-- A full Redis lets a script go on if its first write frees memory. Nobody can read until this ends.
redis.call('HDEL', meta_key, 'step')
local at = 3
for i = 2, #KEYS do
  local command, count = ARGV[at], tonumber(ARGV[at + 1])
  if count == 0 then
    redis.call(command, KEYS[i])
  else
    redis.call(command, KEYS[i], unpack(ARGV, at + 2, at + 1 + count))
  end
  at = at + 2 + count
end
redis.call('HSET', meta_key, 'step', step)
return 1
