-- Every command begins by reading the rush, and settling what has come due.
local interruption = catch_up()
if interruption then
  return interruption
end
