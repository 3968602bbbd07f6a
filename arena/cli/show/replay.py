"""A whole game, move by move."""

from collections.abc import Sequence

from rich.text import Text

from arena.cli.console import console
from arena.cli.show.events import cards_text, describe
from arena.cli.show.tables import show_line, show_table, text, width_of
from arena.record.game import Record
from arena.record.identity import Version
from arena.record.packing import unpack_events
from arena.record.replay import Replay, ReplayEvent
from arena.report.wording import milliseconds, rules_in_brief
from arena_sdk.engine import Card, Rules, follow_hands, read_events

_WITH_HAND = ("play", "draw")
_MOVE_WIDTH, _LAST_HAND_COLUMN = 26, 46
"""Hands are aligned in one column, after a name and a typical move."""


def show_replay(replay: Replay, record: Record) -> None:
    rules = Rules.from_dict(replay["rules"])
    names = seat_names(replay)
    show_line(Text.assemble(text(f"Game {replay['id']}", "bold"), ": ", text(" v ".join(names))))
    show_line(rules_in_brief(rules), "dim")
    if replay.get("voided") is not None:
        show_line(f"This match was voided: {replay['voided']}", "yellow")
    if not replay["played"]:
        show_line("It was forfeited before the deal, and is not rated.", "yellow")
    _show_events(replay["events"], record, names, rules)
    show_line()
    _show_result(replay, names)


def seat_names(replay: Replay) -> list[str]:
    """A bot that has several seats is told apart by the seat."""
    seats = [Version(*bot).brief for bot in zip(replay["seats"], replay["versions"], strict=True)]
    return [name if seats.count(name) == 1 else f"{name}#{seat}" for seat, name in enumerate(seats)]


def _show_events(events: Sequence[ReplayEvent], record: Record, names: Sequence[str], rules: Rules) -> None:
    followed = follow_hands(read_events(unpack_events(record.events)), len(names))
    hands = (hand for event, hand in followed if event.kind in _WITH_HAND)
    totals = [0] * len(names)
    rounds = 0
    column = min(max(map(width_of, names)) + _MOVE_WIDTH, _LAST_HAND_COLUMN)
    if events and events[0]["kind"] != "round":
        show_line()
    for event in events:
        line = describe(event, names, rules)
        if event["kind"] == "round":
            rounds += 1
            show_line()
            line = Text.assemble(f"Round {rounds}: " * bool(rules.target), line, style="bold")
        elif event["kind"] in _WITH_HAND and (hand := next(hands, None)):
            line = _with_hand(line, hand, column)
        elif event["kind"] == "score" and rules.target:
            totals[event["seat"]] += event["points"]
            line.append(f", for a total of {totals[event['seat']]:,}")
        show_line(line)
        for detail in event.get("detail", "").splitlines():
            show_line(f"    {detail}", "dim")


def _with_hand(line: Text, hand: Sequence[Card], column: int) -> Text:
    """The cards that are left, beside the move. A hand too long for the line is cut short."""
    line = Text.assemble(line, " " * max(2, column - width_of(line)), (f"{len(hand):>2}: ", "dim"))
    cards = cards_text(list(map(str, hand)))
    cards.stylize("not bold")
    if console().is_terminal:
        cards.truncate(max(1, console().width - width_of(line)), overflow="ellipsis")
    return line + cards


def _show_result(replay: Replay, names: Sequence[str]) -> None:
    winner = replay["winner"]
    show_line("Nobody wins." if winner is None else f"{names[winner]} wins.", "bold")
    if not replay["played"]:
        return
    places, scores, luck = replay["places"], replay["scores"], replay["luck"]
    slowest = replay["timings"]["slowest"]
    rows = [
        [
            str(places[seat]),
            names[seat],
            str(seat),
            f"{scores[seat]:,}",
            f"{luck[seat]:+.2f}",
            milliseconds(slowest[seat]),
        ]
        for seat in sorted(range(len(names)), key=places.__getitem__)
    ]
    show_line()
    show_table(["#", "Bot", "Seat", "Points", "Luck", "Slowest ms"], rows, words=["Bot"])
