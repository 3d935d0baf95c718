-- Iterates over a list of ids, fetching little more than is used.
local function walk(list)
  local step, ids, taken = 50, {}, 0
  return function()
    local place = taken % step
    if place == 0 then
      ids = redis.call('LRANGE', list, taken, taken + step - 1)
    end
    taken = taken + 1
    return ids[place + 1] and tonumber(ids[place + 1])
  end
end
