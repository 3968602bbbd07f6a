"""Engine values as messages, and back."""

from functools import lru_cache
from typing import NamedTuple

from arena_sdk.engine import Rules, View
from arena_sdk.wire import arena_pb2 as pb

PROTOCOL_VERSION = 1
METHOD = "/arena.v1.Referee/Play"
MAX_MESSAGE = 1 << 20
MAX_PROBLEM = 4000
MICROSECONDS = 1_000_000


class Terms(NamedTuple):
    """What a table is played under. Times are in seconds."""

    seats: int
    rules: Rules
    move_time: float
    time_bank: float
    cpus: float = 0.0


def write_terms(terms: Terms) -> pb.Terms:
    return pb.Terms(
        seats=terms.seats,
        rules=pb.Rules(**terms.rules.to_dict()),
        move_time_us=round(terms.move_time * MICROSECONDS),
        time_bank_us=round(terms.time_bank * MICROSECONDS),
        cpus=terms.cpus,
    )


def read_terms(message: pb.Terms) -> Terms:
    return _parse_terms(message.SerializeToString())


@lru_cache(maxsize=16)
def _parse_terms(serialized: bytes) -> Terms:
    message = pb.Terms.FromString(serialized)
    options = {option.name: getattr(message.rules, option.name) for option in pb.Rules.DESCRIPTOR.fields}
    options["target"] = message.rules.target or None
    options["extra_cards"] = [
        {"name": c.name, "symbol": c.symbol, "count": c.count, "points": c.points, "effects": list(c.effects)}
        for c in message.rules.extra_cards
    ]
    move_time, time_bank = message.move_time_us / MICROSECONDS, message.time_bank_us / MICROSECONDS
    return Terms(message.seats, Rules.from_dict(options), move_time, time_bank, message.cpus)


def write_turn(turn: pb.Turn, table: int, view: View) -> None:
    """Fill in an empty message. A bot reads it as it is: it has the fields of a `View`."""
    turn.table = table
    (
        turn.decision,
        turn.hand,
        turn.top,
        turn.color,
        turn.counts,
        turn.legal,
        turn.events,
        turn.direction,
        turn.owed,
    ) = view  # type: ignore[assignment]  # the enum is an int
