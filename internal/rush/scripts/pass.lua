-- Lets a caller act as a roster person or, without one, stop doing so. Notes: bar_changed. Records: pass_changed.
read_rush()
if rush.admission ~= 'roster' then
  return unchanged() -- its passes are those of browser.lua
end
-- Someone who signs out must not become the person whom the browser entered as before logging in.
if not arg.person and arg.browser and arg.browser ~= arg.caller and redis.call('HEXISTS', key.passes, arg.browser) == 1 then
  begin()
  count('passes', -redis.call('HDEL', key.passes, arg.browser))
  note('pass_changed', {caller = arg.browser})
end
local pass = arg.person and arg.person .. '\n' .. arg.name
if (redis.call('HGET', key.passes, arg.caller) or nil) == pass then
  return unchanged()
end
begin()
if pass and bar_of(arg.person) then
  set_bar(arg.person, nil) -- they have shown the present code, and so can claim
end
if pass then
  count('passes', redis.call('HSET', key.passes, arg.caller, pass))
else
  count('passes', -redis.call('HDEL', key.passes, arg.caller))
end
return record('pass_changed', {caller = arg.caller, person = arg.person, name = arg.name})
