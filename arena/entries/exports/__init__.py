"""The downloads of course systems: which system made one, and what each student handed in."""
