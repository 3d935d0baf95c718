-- Opens, pauses or closes the rush. Notes: line_closed. Records: state_changed, with the rush as it then stood.
if arg.action == 'open' and rush.phase == 'unpublished' then
  return refuse('needs_opening') -- it became a lottery just now, and has no secret
elseif arg.action == 'close' then
  close_line()
elseif arg.action == 'open' then
  due_at(now) -- plates may have been freed, or a batch come due, meanwhile
end
arg.rush.counts, arg.rush.waiting = totals().counts, rush.waiting
arg.rush.venue = take_venue(arg.action, arg.venue)
return transition(arg.action, arg.rush)
