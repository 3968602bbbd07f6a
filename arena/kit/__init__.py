"""What to hand to the entrants: a starter bot, a ladder with no secrets, instructions and the package."""
