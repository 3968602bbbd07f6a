"""A message that is split tells a bot the same as the whole one."""

from collections import defaultdict

import pytest

from arena.referee.splitting import LARGEST, split
from arena_sdk.wire import arena_pb2 as pb


def told(messages):
    """Each table's events, and all else in the order in which a bot handles it."""
    events, rest = defaultdict(bytes), []
    for message in messages:
        rest += [("opening", each.table) for each in message.openings]
        for field in ("replays", "results", "turns"):
            for item in getattr(message, field):
                assert ("opening", item.table) in rest
                assert ("results", item.table) not in rest
                assert ("turns", item.table) not in rest
                events[item.table] += item.events
                if field != "replays" or item.legal:
                    rest.append((field, item.table))
        rest += ["sync"] * message.sync
    return events, rest


@pytest.mark.parametrize("size", [LARGEST // 4, LARGEST // 2, LARGEST + 4])
@pytest.mark.parametrize("sync", [False, True])
def test_the_parts_are_small_enough_and_say_the_same(size, sync):
    def events(table):
        return (bytes(range(table, table + 251)) * (size // 251 + 1))[:size]

    message = pb.RefereeMessage(
        openings=[pb.Opening(table=table) for table in range(4)],
        replays=[pb.Turn(table=table, events=events(table), legal=b"\6\0") for table in (0, 1)],
        results=[pb.Result(table=table, events=events(table)) for table in (1, 2)],
        turns=[] if sync else [pb.Turn(table=table, events=events(table)) for table in (0, 3)],
        sync=sync,
    )
    whole = told([message])
    parts = split(message)
    assert max(map(len, parts)) <= LARGEST
    assert told(map(pb.RefereeMessage.FromString, parts)) == whole
