-- Opens, pauses or closes the contest. Records: state_changed.
return steer(arg)
