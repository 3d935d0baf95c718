-- Makes scripts wait for an edit, under the lease that a rebuild takes. Returns the partition's state,
-- which is 'frozen' only for the editor that holds it.
local meta_key, editor, lease = KEYS[1], ARGV[1], tonumber(ARGV[2])

local meta = redis.call('HMGET', meta_key, 'state', 'loader')
if meta[1] == 'frozen' and meta[2] ~= editor then
  return 'busy'
elseif meta[1] ~= 'ready' or meta[2] == editor then
  return meta[1] or 'missing'
end
local clock = redis.call('TIME')
local now = tonumber(clock[1]) * 1000 + math.floor(tonumber(clock[2]) / 1000)
redis.call('HDEL', meta_key, 'leased_until') -- as in load.lua, for a full Redis
redis.call('HSET', meta_key, 'state', 'frozen', 'loader', editor, 'step', 0, 'leased_until', now + lease)
return 'frozen'
