-- Frees the seats whose time is up. Notes: left.
begin()
for _, seat in ipairs(redis.call('ZRANGEBYSCORE', key.expiries, '-inf', now)) do
  redis.call('HDEL', key.seats, seat)
  redis.call('ZREM', key.expiries, seat)
  note('left', {seat = seat})
end
local first = redis.call('ZRANGE', key.expiries, 0, 0, 'WITHSCORES')[2]
next_due(first and tonumber(first))
return unchanged()
