-- Lends the next case to a clerk, if there is one. Records: case_taken.
inspect()
if rush.cases == rush.cases_taken then
  return unchanged()
end
count('cases_taken', 1)
local hold = read_hold(redis.call('LMOVE', key.review, key.reviewing, 'LEFT', 'RIGHT'))
hold.by, hold.lease_ends = arg.by, now + rush.review_millis
redis.call('ZADD', key.leases, hold.lease_ends, hold.hold)
due_at(hold.lease_ends)
return record('case_taken', store_hold(hold))
