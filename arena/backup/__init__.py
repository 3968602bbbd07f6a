"""A ladder with all that it needs in one file, and the way back from that file."""
