"""How much of a bot's output waits to be read. The supervisor imports this, so it imports nothing."""

OUTPUT_BYTES = 64 * 2**10
DROPPED = "\n[some output was dropped]\n"


def capped(printed: bytes) -> bytes:
    """The newest part, if it is too long."""
    return printed if len(printed) <= OUTPUT_BYTES else DROPPED.encode() + printed[-OUTPUT_BYTES // 2 :]
