"""What the replay viewer is given, and the viewer as one file."""

from typing import Any

from arena.record.replay import Replay, ReplayEvent
from arena.report.wording import rules_in_brief
from arena.text import printable
from arena.web.rendering import render
from arena_sdk.engine import Rules, log


def replay_page(replay: Replay) -> str:
    """A page that needs no other file. It holds notes and tracebacks if the replay does."""
    return render("replay", game=viewer_data(replay), links=None, bots=())


def viewer_data(replay: Replay) -> dict[str, Any]:
    """The replay, with all that depends on a rule worked out here, so that the viewer needs none."""
    rules = Rules.from_dict(replay["rules"])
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
