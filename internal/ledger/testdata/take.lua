-- Takes one seat. Refuses: no_proof, seat_taken, already_seated. Records: taken.
place = place + 1
if arg.fails_at_once then
  error('a bug')
end
if arg.needs_proof and not has_proof('pass') then
  return refuse('no_proof')
end
need(redis.call('GET', key.count))
local sitter = redis.call('HGET', key.seats, arg.seat)
if sitter == arg.person then
  return refuse_when_sure('already_seated')
elseif sitter then
  return refuse('seat_taken')
end
begin()
redis.call('HSETNX', key.seats, arg.seat, arg.person)
if arg.fails_half_way then
  error('a bug')
end
if arg.millis then
  redis.call('ZADD', key.expiries, now + arg.millis, arg.seat)
  due_at(now + arg.millis)
end
return record('taken', {
  number = redis.call('INCR', key.count), place = place, seat = arg.seat, person = arg.person, expires = arg.millis and now + arg.millis,
}, 'hush')
