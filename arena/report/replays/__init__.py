"""Games as replays, from a store or a file, and their verification."""
