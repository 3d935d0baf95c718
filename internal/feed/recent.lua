-- Redis holds the posts after `forgotten`, up to `newest`. A deleted one lacks only its content.
-- Those ids have no gaps: the floor is where the last restore made them go on.
local newest, forgotten

local function find_recent()
  local ids = redis.call('MGET', key.postid, key.postfloor)
  newest = tonumber(need(ids[1]))
  forgotten = math.max(tonumber(need(ids[2])), newest - arg.recent_posts)
end
