"""Divides a message that is too large for gRPC clients, which by default refuse any over 4 MiB."""

from collections.abc import Iterator

from arena_sdk.wire import arena_pb2 as pb

LARGEST = 4 * 2**20
_FRAMING = 8
"""At most what an item's tag and length add, with room for `sync`."""
_MAX_EVENT_BYTES = LARGEST // 2

_Item = pb.Opening | pb.Turn | pb.Result


def split(message: pb.RefereeMessage) -> list[bytes]:
    """Serialized messages that, handled one after another, come to the same. It uses `message` up."""
    parts, room = [pb.RefereeMessage()], LARGEST
    for field, item in _items(message):
        size = item.ByteSize() + _FRAMING
        if size > room:
            parts.append(pb.RefereeMessage())
            room = LARGEST
        getattr(parts[-1], field).append(item)
        room -= size
    parts[-1].sync = message.sync
    return [part.SerializeToString() for part in parts]


def _items(message: pb.RefereeMessage) -> Iterator[tuple[str, _Item]]:
    """In the order in which a bot handles them."""
    yield from (("openings", opening) for opening in message.openings)
    for replay in message.replays:
        yield from _events_ahead(replay)
        yield "replays", replay
    for result in message.results:
        yield from _events_ahead(result)
    for turn in message.turns:
        yield from _events_ahead(turn)
    yield from (("results", result) for result in message.results)
    yield from (("turns", turn) for turn in message.turns)


def _events_ahead(item: pb.Turn | pb.Result) -> Iterator[tuple[str, pb.Turn]]:
    """Takes the oldest events off an item that has too many, and puts them in replays with no moves."""
    while len(events := item.events) > _MAX_EVENT_BYTES:
        item.events = events[_MAX_EVENT_BYTES:]
        yield "replays", pb.Turn(table=item.table, events=events[:_MAX_EVENT_BYTES])
