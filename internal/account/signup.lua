-- Opens or closes sign-up. Records: signup_opened, signup_closed.
if need(redis.call('GET', key.signup)) == tostring(arg.open) then
  return unchanged()
end
begin()
redis.call('SET', key.signup, tostring(arg.open))
return record(arg.open and 'signup_opened' or 'signup_closed')
