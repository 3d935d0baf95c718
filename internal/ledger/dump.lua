-- Returns, for each key, the command and values that would load it. Caches, which expire, have none.
local function scored(key)
  local values = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
  for i = 1, #values, 2 do
    values[i], values[i + 1] = string.format('%d', tonumber(values[i + 1])), values[i]
  end
  return values
end

local dumps = {}
for i, key in ipairs(KEYS) do
  local kind = redis.call('PTTL', key) == -1 and redis.call('TYPE', key).ok
  dumps[i] = kind == 'string' and {'SET', {redis.call('GET', key)}}
    or kind == 'hash' and {'HSET', redis.call('HGETALL', key)}
    or kind == 'set' and {'SADD', redis.call('SMEMBERS', key)}
    or kind == 'list' and {'RPUSH', redis.call('LRANGE', key, 0, -1)}
    or kind == 'zset' and {'ZADD', scored(key)}
    or {'', {}}
end
return dumps
