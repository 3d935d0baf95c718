-- Only catches up and looks for lost keys, as every script does first.
return unchanged()
