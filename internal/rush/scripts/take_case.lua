-- Lends the next case to a clerk, if there is one. Records: case_taken.
if rush.cases == rush.cases_taken then
  return unchanged()
end
count('cases_taken', 1)
local hold = read_hold(redis.call('LMOVE', key.review, key.reviewing, 'LEFT', 'RIGHT'))
hold.by, hold.lease_ends = arg.by, set_deadline(key.leases, hold.hold, rush.review_millis)
return record('case_taken', store_hold(hold))
