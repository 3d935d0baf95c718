-- Tells the console to read again something that is kept outside the journal. Records: console_cued.
read_rush()
return record('console_cued', {totals = totals()})
