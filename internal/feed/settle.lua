-- Answers once everything decided so far is committed.
return unchanged()
