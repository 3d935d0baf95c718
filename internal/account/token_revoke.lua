-- Revokes an API token. Refuses: token_not_found. Records: token_revoked.
if arg.token < 1 or arg.token > tonumber(need(redis.call('GET', key.last_token))) then
  return refuse_when_sure('token_not_found')
end
-- It is recorded even if Redis has no such token: the key may have been lost.
begin()
redis.call('HDEL', key.tokens, arg.token)
return record('token_revoked', {token_id = arg.token})
