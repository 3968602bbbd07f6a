"""The standings of a match or a ladder, and the grades that follow from them."""
