-- Makes a user. Refuses: link_spent, signup_closed, username_taken. Records: registered.
local admins = tonumber(need(redis.call('GET', key.admins)))
if arg.role == 'admin' and admins > 0 then
  return refuse_when_sure('link_spent')
elseif arg.needs_open_signup and need(redis.call('GET', key.signup)) ~= 'true' then
  return refuse('signup_closed')
end
need(redis.call('GET', key.last_id))
-- Without a hash, the name was still taken when the request looked.
if redis.call('HEXISTS', key.usernames, arg.folded) == 1 or arg.password_hash == '' then
  return refuse_when_sure('username_taken')
end

begin()
local id = redis.call('INCR', key.last_id)
redis.call('HSETNX', key.usernames, arg.folded, id)
redis.call('HSET', key.user_prefix .. id,
  'username', arg.username, 'role', arg.role, 'suspended', 'false', 'authsecret', arg.new_secret, 'created', now)
if arg.made_by_admin then
  redis.call('HSET', key.user_prefix .. id, 'made_by_admin', 'true')
end
if arg.role == 'admin' then
  redis.call('INCR', key.admins)
end
return record('registered', {user_id = id, role = arg.role, made_by_admin = arg.made_by_admin or nil},
  cjson.encode({first_auth_secret = arg.new_secret, password_hash = arg.password_hash, name = arg.username, folded = arg.folded}))
