"""What `arena report` writes for one entrant."""
