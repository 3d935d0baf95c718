-- Opens, pauses or closes the rush. Notes: line_closed. Records: state_changed.
inspect()
if arg.action == 'close' then
  close_line()
elseif arg.action == 'open' then
  due_at(now) -- plates may have been freed, or a batch come due, meanwhile
end
return steer(arg.action)
