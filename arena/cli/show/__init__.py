"""Results as they look in a terminal."""
