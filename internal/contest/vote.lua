-- Casts one ballot. Records: voted. Refuses: not_open, as identify does,
-- unknown_candidate, candidate_disqualified, already_voted, captcha_required.
if current_state() ~= 'open' then
  return refuse('not_open')
end

local person, refusal = identify()
if not person then
  return refuse(refusal)
end
local voter = {id = person}
if person == arg.caller then
  voter.other_id, voter.browser = arg.other_id, arg.browser
  voter.browser_is_voter = arg.browser and admission.who == 'guests'
else
  voter.cast_by = arg.browser or arg.caller
end

local category = categories[arg.candidate]
if not category then
  return refuse_when_sure('unknown_candidate')
elseif category == 'disqualified' then
  return refuse('candidate_disqualified')
end

local function refuse_at_limit(what, limit)
  local period = rules[4] == 'day' and ' a day' or ''
  return refuse_when_sure(string.format('already_voted %s. The limit is %d%s.', what, limit, period))
end

local for_candidate, in_category = '@' .. arg.candidate, '%' .. category
local own, cast, own_for_candidate, cast_for_candidate, own_in_category, cast_in_category = 0, 0, 0, 0, 0, 0
if day == last_day then
  own, cast = ballots_cast(voter, '', per_voter)
  if cast > 0 and cast < per_voter then
    own_for_candidate, cast_for_candidate = ballots_cast(voter, for_candidate, per_candidate)
    if per_category > 0 then
      own_in_category, cast_in_category = ballots_cast(voter, in_category, per_category)
    end
  end
  if cast >= per_voter then
    return refuse_at_limit('You have used your votes', per_voter)
  end
  local category_spent = per_category > 0 and cast_in_category >= per_category
  -- These show a known person's choice. So they take a captcha, and no other refusal may follow them:
  -- whoever guesses wrongly then casts a ballot.
  if (category_spent or cast_for_candidate >= per_candidate) and (person == arg.browser or captcha_passed()) then
    if category_spent then
      return refuse_at_limit('You have used your votes in this category', per_category)
    end
    return refuse_at_limit('You have used your votes for this candidate', per_candidate)
  end
end
if not captcha_passed() then
  return refuse('captcha_required')
end

begin()
if day ~= last_day then
  redis.call('UNLINK', key.voters)
  redis.call('HSET', key.voters, 'day', day)
  last_day = day
end
local browser = voter.browser ~= voter.id and voter.browser or nil
take_slot(voter, browser, '', own + 1)
if not one_vote_each then
  take_slot(voter, browser, for_candidate, own_for_candidate + 1)
end
local category_slot = per_category > 0 and own_in_category + 1 or nil
if category_slot then
  take_slot(voter, browser, in_category, category_slot)
end
local ballots = redis.call('INCR', key.ballots)
local ballot = {
  ballot = ballots + skipped, candidate = tonumber(arg.candidate), voter = voter.id, browser = browser, cast_by = voter.cast_by, address = arg.address,
  day = day, slot = own + 1, candidate_slot = own_for_candidate + 1, left = per_voter - cast - 1,
  category = category_slot and tonumber(category), category_slot = category_slot,
}
count_ballot(ballot, voter)
ballot.total = ballots - voided - provisional
return record('voted', ballot)
