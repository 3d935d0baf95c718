-- Every command begins by settling what has come due.
local interruption = catch_up()
if interruption then
  return interruption
end
