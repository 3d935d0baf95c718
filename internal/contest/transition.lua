-- Opens, pauses or closes the contest. Records: state_changed, with the contest as it then stood.
local contest = cjson.decode(need(redis.call('GET', key.summary)))
contest.total, contest.voided = tonumber(need(redis.call('GET', key.ballots))) - contest.voided, nil
return transition(arg, contest)
