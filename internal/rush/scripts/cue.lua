-- Cues the console to look at something that is kept outside the journal. Records: console_cued.
inspect()
return record('console_cued', {figures = figures()})
