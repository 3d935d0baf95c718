-- Which of its batch's commands is being decided.
local place = 0
