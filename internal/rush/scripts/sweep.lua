-- Only catches up, as every script does first, and looks for lost keys.
inspect()
return unchanged()
