-- Redis holds the posts after `forgotten`, up to `newest`. A deleted one lacks only its content.
local newest = tonumber(need(redis.call('GET', key.postid)))
local forgotten = math.max(0, newest - arg.recent_posts)
