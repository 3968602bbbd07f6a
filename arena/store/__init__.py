"""A ladder's entries and results, in SQLite. `arena.store.store.Store` is the way in."""
