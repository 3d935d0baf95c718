-- Adds an API token. Refuses: too_many_tokens. Records: token_created.
need(redis.call('GET', key.last_token))
if redis.call('HLEN', key.tokens) >= arg.max_tokens then
  return refuse('too_many_tokens')
end
begin()
local id = redis.call('INCR', key.last_token)
redis.call('HSETNX', key.tokens, id, table.concat({arg.hash, arg.role, arg.scope, arg.name}, ' '))
local made = {token_id = id, name = arg.name, role = arg.role, duty = arg.limits.duty, events = arg.limits.events}
return record('token_created', made, cjson.encode({token_hash = arg.hash}))
