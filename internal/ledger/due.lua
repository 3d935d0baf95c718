-- Returns the milliseconds until a ready partition's next sweep by Redis's clock, or nil.
local meta = redis.call('HMGET', KEYS[1], 'state', 'due')
if meta[1] ~= 'ready' or tonumber(meta[2]) == 0 then
  return false
end
local clock = redis.call('TIME')
return tonumber(meta[2]) - tonumber(clock[1]) * 1000 - math.floor(tonumber(clock[2]) / 1000)
