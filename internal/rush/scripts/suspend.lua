-- Bars people whose accounts are suspended, or lifts those bars. Any other bar stays. Notes: bar_changed.
-- It settles no deadline first, since that could deal one of them a plate.
read_rush()
for _, person in ipairs(arg.people) do
  local bar = bar_of(person)
  if arg.suspended and not bar then
    set_bar(person, 'suspended')
  elseif not arg.suspended and bar == 'suspended' then
    set_bar(person, nil)
  end
end
return unchanged()
