-- Leaves a seat, if it is taken. Records: left.
if redis.call('HEXISTS', key.seats, arg.seat) == 0 then
  return unchanged()
end
begin()
redis.call('HDEL', key.seats, arg.seat)
redis.call('ZREM', key.expiries, arg.seat)
return record('left', {seat = arg.seat})
