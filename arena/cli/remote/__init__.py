"""An entrant's side of a hosted contest. It needs no Docker and no ladder file."""
