-- The limit by address. The hash of addresses is for one day. It has the number of voters at each address,
-- and the place among them of each voter who may vote again.

local address_rules, address_day = lookup_each(key.address_rules, 'address'), nil

-- Returns the voter's place among today's voters at their address, or nothing if the limit does not apply.
local function take_address_place(voter)
  if per_address == 0 or not counts_at_address() then
    return nil
  end
  if not address_day then
    local stored_day = tonumber(redis.call('HGET', key.addresses, 'day'))
    address_day = math.max(today(), stored_day)
    if address_day ~= stored_day then
      redis.call('UNLINK', key.addresses)
      redis.call('HSET', key.addresses, 'day', address_day)
    end
  end
  if one_vote_each then
    return redis.call('HINCRBY', key.addresses, arg.address, '1')
  end
  local member = arg.address .. ' ' .. voter.id
  local place = tonumber(redis.call('HGET', key.addresses, member) or 0)
  if place == 0 then
    place = redis.call('HINCRBY', key.addresses, arg.address, '1')
    redis.call('HSET', key.addresses, member, place)
  end
  return place
end

-- Puts a new ballot in the count that its address calls for, as ballotStatus in status.go would.
local function count_ballot(ballot, voter)
  local rule, place = arg.address and address_rules[arg.address], take_address_place(voter)
  if place then
    ballot.address_day, ballot.address_place, ballot.over_limit = address_day, place, place > per_address or nil
  end
  if rule == 'block' then
    ballot.status, voided = 'void', redis.call('INCR', key.voided)
  elseif ballot.over_limit and rule ~= 'allow' then
    provisional = redis.call('INCR', key.provisional)
    ballot.status, ballot.provisional = 'provisional', provisional
  else
    ballot.votes = redis.call('INCR', key.votes .. arg.candidate)
  end
end
