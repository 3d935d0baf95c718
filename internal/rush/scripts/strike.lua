-- Takes someone who was struck off the roster out of the line, if they are in it. Records: wait_ended.
local departure = bar_of(arg.person) == 'struck' and end_wait(arg.person)
return departure and record('wait_ended', departure) or unchanged()
