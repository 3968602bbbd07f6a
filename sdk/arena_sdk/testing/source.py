"""Writes a `Turn` as the call of `turn_at` that rebuilds it. Private."""

from arena_sdk.engine import Decision, log, read_events
from arena_sdk.testing.history import ASKED, write_event
from arena_sdk.turn import Turn


def source_of(turn: Turn) -> str:
    """An expression that needs the names `turn_at` and `Rules`. Arguments at their defaults are left out."""
    named = f":{turn.color}" if turn.top.is_wild and turn.color else ""
    arguments = [
        f'hand="{" ".join(map(str, turn.hand))}"',
        f'top="{turn.top}{named}"',
        f"others={[count for seat, count in enumerate(turn.counts) if seat != turn.seat]}",
        turn.seat and f"seat={turn.seat}",
        turn.direction != 1 and f"direction={turn.direction}",
        turn.decision is not Decision.TURN and f'decision="{turn.decision}"',
        turn.owed and f"owed={turn.owed}",
        turn.rules.changes() and f"rules=Rules.from_dict({turn.rules.changes()!r})",
        'history="""\n' + "".join(f"        {line}\n" for line in _lines(turn)) + '    """',
    ]
    return "turn_at(\n" + "".join(f"    {argument},\n" for argument in arguments if argument) + ")"


def _lines(turn: Turn) -> list[str]:
    """One line for each time that the seat was asked."""
    told = [read_events(log.unpack(events)) for events in turn._player.seen[: turn._told]]
    lines = [list(map(write_event, events)) for events in told]
    return ["; ".join(line) for line in (*([*earlier, ASKED] for earlier in lines[:-1]), lines[-1])]
