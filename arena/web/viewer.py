"""What the replay viewer is given, and the viewer as one file."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, groupby
from typing import Any

from arena.luck.chances import Chances, win_chances
from arena.record.replay import Replay, ReplayEvent
from arena.report.wording import rules_in_brief
from arena.text import printable
from arena.web.rendering import render
from arena_sdk.engine import Rules, log
from arena_sdk.replays.reading import pack_event

_CHANCE_SCALE = 1000


def replay_page(replay: Replay) -> str:
    """A page that needs no other file. It holds notes and tracebacks if the replay does."""
    return render("replay", game=viewer_data(replay), links=None, bots=())


def viewer_data(replay: Replay) -> dict[str, Any]:
    """The replay, with all that depends on a rule worked out here, so that the viewer needs none."""
    return next(viewer_data_of([replay]))


def viewer_data_of(replays: Sequence[Replay]) -> Iterator[dict[str, Any]]:
    """Much faster than `viewer_data` for each, since the network judges their games together."""
    for (written, seats), group in groupby(replays, lambda replay: (replay["rules"], len(replay["seats"]))):
        rules, games = Rules.from_dict(written), list(group)
        packed = [[pack_event(event, seats) for event in replay["events"]] for replay in games]
        logs = [list(chain.from_iterable(events)) for events in packed]
        for replay, events, chances in zip(games, packed, win_chances(logs, rules, seats), strict=True):
            data = _data(replay, rules)
            if replay["played"] and chances:
                _add_chances(data, events, chances)
            yield data


def _add_chances(data: dict[str, Any], packed: list[list[int]], chances: Chances) -> None:
    """To each event that changes them. `packed` has each event's part of the log."""
    for event, codes, end in zip(data["events"], packed, accumulate(map(len, packed)), strict=True):
        if codes and end - 1 in chances:
            event["chances"] = _scaled(chances[end - 1])
    firsts = [place == 1 for place in data["places"]]
    if data["target"] is None and any(firsts):  # A blocked game is won by the lowest hand.
        data["events"][-1]["chances"] = _scaled([first / sum(firsts) for first in firsts])


def _scaled(chances: Sequence[float]) -> list[int]:
    return [round(chance * _CHANCE_SCALE) for chance in chances]


def _data(replay: Replay, rules: Rules) -> dict[str, Any]:
    seats = replay["seats"]
    return {
        **{key: replay[key] for key in ("id", "winner", "places", "played", "turns")},
        "voided": replay.get("voided"),
        "names": [
            printable(name if seats.count(name) == 1 else f"{name}#{seat}") for seat, name in enumerate(seats)
        ],
        "rules": rules_in_brief(rules),
        "theme": rules.theme,
        "target": rules.target,
        "ownScoring": rules.scoring == "own",
        "deck": len(rules.deck),
        "extraCards": {card.symbol: card.name for card in rules.extra_cards},
        "events": [_as_text(event) | _sight(event, len(seats)) for event in replay["events"]],
    }


def _as_text(event: ReplayEvent) -> ReplayEvent:
    return {key: printable(value) if isinstance(value, str) else value for key, value in event.items()}


def _sight(event: ReplayEvent, seats: int) -> ReplayEvent:
    """Empty for a public event. Otherwise `seenBy`, and `secret` if others do not even learn of it."""
    if event["kind"] == "note":
        return {"seenBy": [event["seat"]], "secret": True}
    code = getattr(log, event["kind"].upper(), None)
    if code is None or "seat" not in event:
        return {}
    sample = log.event(code, event["seat"], value=1, extra=event.get("target", 0))
    seen = [log.as_seen(sample, seat) for seat in range(seats)]
    whole = [seat for seat in range(seats) if seen[seat] == sample]
    return {} if len(whole) == seats else {"seenBy": whole, "secret": None in seen}
