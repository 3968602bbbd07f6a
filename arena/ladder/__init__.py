"""A season of a ladder: what is to be played, the run that plays it, benching and voiding."""
