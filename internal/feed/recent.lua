-- Redis holds the posts after `forgotten`, up to `newest`. A deleted one lacks only its content.
local newest, forgotten

local function find_recent()
  newest = tonumber(need(redis.call('GET', key.postid)))
  forgotten = math.max(0, newest - arg.recent_posts)
end
