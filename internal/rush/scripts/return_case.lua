-- Puts a case back, if it is taken. Refuses: unknown_hold. Records: case_returned.
if not read_hold(arg.hold) then
  return refuse_when_sure('unknown_hold')
elseif not redis.call('ZSCORE', key.leases, arg.hold) then
  return unchanged()
end
return record('case_returned', return_case(arg.hold))
