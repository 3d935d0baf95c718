-- Lets a caller act as the person whose code they showed or, without one, stop doing so.
-- Notes: bar_changed. Records: pass_changed.
return change_pass(function(person)
  if bar_of(person) then
    set_bar(person, nil) -- they have shown the present code, and so can claim
  end
end)
