-- Only catches up, as every script does first, and looks for lost keys.
read_rush()
return unchanged()
