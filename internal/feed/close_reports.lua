-- Takes a post off the moderators' queue, and returns how many reports were waiting.
local function close_reports(post)
  local closed = 0
  for _, reporter in ipairs(members(key.reporters .. post)) do
    if remove(key.reporting .. reporter, post) then
      closed = closed + 1
    end
  end
  return closed
end
