-- Makes a node the partition's loader, unless another is at work or has just finished.
-- The loader renews its lease by claiming again, with an epoch that cannot match.
local meta_key = KEYS[1]
local loader, epoch_seen, state_seen, lease = ARGV[1], tonumber(ARGV[2]), ARGV[3], tonumber(ARGV[4])

local clock = redis.call('TIME')
local now = tonumber(clock[1]) * 1000 + math.floor(tonumber(clock[2]) / 1000)
local meta = redis.call('HMGET', meta_key, 'state', 'epoch', 'loader', 'leased_until')
if meta[3] ~= loader then
  local is_leased = (meta[1] == 'loading' or meta[1] == 'frozen') and now < tonumber(meta[4])
  local has_thawed = state_seen == 'frozen' and meta[1] ~= 'frozen'
  if is_leased or has_thawed or tonumber(meta[2] or 0) ~= epoch_seen then
    return 0
  end
  redis.call('DEL', meta_key)
  redis.call('HSET', meta_key, 'state', 'loading', 'loader', loader, 'step', 0)
end
redis.call('HDEL', meta_key, 'leased_until') -- as in load.lua, for a full Redis
redis.call('HSET', meta_key, 'leased_until', now + lease)
return 1
