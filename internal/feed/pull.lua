-- Brings a home timeline up to date, from Redis alone, so that no post can slip between two stores.
--
-- Its two lists, one pushed to and one pulled into, run from new to old. The last item of each is
-- not a post but a bound: the list lacks nothing newer. Trimming a list thus moves its bound.
local function pull(reader)
  local received, pulled, lastpull = key.received .. reader, key.pull .. reader, key.lastpull .. reader
  local since = tonumber(redis.call('GET', lastpull) or -1)
  local refill = since < forgotten or redis.call('EXISTS', received, pulled) < 2
  if since == newest and not refill then
    return
  end

  need(redis.call('HGET', key.unpushed, 'kept'))
  since = refill and forgotten or since
  local authors, fresh = members(key.following .. reader), {}
  authors[#authors + 1] = reader
  for first = 1, #authors, 1000 do
    local last = math.min(first + 999, #authors)
    local unpushed = redis.call('HMGET', key.unpushed, unpack(authors, first, last))
    for i = first, last do
      local own = key.posts .. authors[i]
      if (refill or tonumber(unpushed[i - first + 1] or 0) > since) and size(own) > 0 then
        for id in walk(own) do
          if id <= since then
            break
          end
          fresh[#fresh + 1] = id
        end
      end
    end
  end
  table.sort(fresh)

  begin()
  if refill then
    redis.call('DEL', received, pulled)
    redis.call('LPUSH', received, forgotten)
    redis.call('LPUSH', pulled, forgotten)
  end
  if #fresh > 0 then
    redis.call('LPUSH', pulled, unpack(fresh, math.max(1, #fresh - arg.list_length + 1), #fresh))
    redis.call('LTRIM', pulled, 0, arg.list_length - 1)
  end
  redis.call('SET', lastpull, newest)
end
