-- Sets each key after the first to an expiring value, unless the epoch has changed.
local meta_key, epoch, life = KEYS[1], ARGV[1], ARGV[2]

if redis.call('HGET', meta_key, 'epoch') ~= epoch then
  return 0
end
for i = 2, #KEYS do
  redis.call('SET', KEYS[i], ARGV[i + 1], 'PX', life, 'NX')
end
return 1
