-- Drops committed entries from the journal, unless the partition has been rebuilt meanwhile.
local meta_key, journal_key = KEYS[1], KEYS[2]
local epoch, committed, first_kept = ARGV[1], ARGV[2], ARGV[3]

local meta = redis.call('HMGET', meta_key, 'epoch', 'committed')
if meta[1] ~= epoch or tonumber(meta[2]) >= tonumber(committed) then
  return 0
end
redis.call('HSET', meta_key, 'committed', committed)
return redis.call('XTRIM', journal_key, 'MINID', first_kept)
