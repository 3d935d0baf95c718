-- Lets a caller take part as the person whose code they showed or, without one, stop doing so. Records: pass_changed.
return change_pass()
