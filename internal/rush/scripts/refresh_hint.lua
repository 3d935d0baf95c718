-- Tells the console to read again something that is kept outside the journal. Records: console_cued.
inspect()
return record('console_cued', {totals = totals()})
