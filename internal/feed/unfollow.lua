-- Stops following someone. Records: unfollowed.
local reader, author = arg.user_id, arg.followee
if not remove(key.following .. reader, author) then
  return unchanged()
end
remove(key.follower .. author, reader)
-- The next read fills the timeline again, now without the author.
redis.call('DEL', key.received .. reader, key.pull .. reader, key.lastpull .. reader)
return record('unfollowed', {user_id = reader, followee = author})
