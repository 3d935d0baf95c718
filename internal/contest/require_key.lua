-- Has the contest rebuilt if a key that a read missed is still missing, and should exist. Many readers
-- may miss it at once; only the first to get here causes a rebuild.
if need(redis.call('HGET', key.rules, 'version')) == arg.version then
  need(redis.call('EXISTS', key.missing) == 1)
end
return reply()
