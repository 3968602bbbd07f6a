"""Gets games played: one dispatcher cuts matches into blocks, and a pool's workers play them."""
