-- Journals an opening or closing time that has come. Notes: state_changed.
current_state()
next_due(schedule_due())
return unchanged()
