"""What one seat saw. `show_turn` writes comments, so that with `show_test` it makes a Python file."""

import re
from collections.abc import Sequence
from textwrap import indent

from rich.text import Text

from arena.cli.console import console, say
from arena.cli.show.events import card_text, describe
from arena.cli.show.tables import Cell, show_table, text
from arena.record.game import Record
from arena.record.replay import event_json
from arena.record.turns import Asked, describe_position
from arena_sdk.engine import Event, Rules
from arena_sdk.testing.source import source_of
from arena_sdk.turn import Turn

_CARD = re.compile(r"\b([RYGB][0-9SRD]|W[4A-Z]?)\b")
_TEST = """
{rules}from arena_sdk.testing import ask, turn_at

BOT = {bot!r}  # the bot's file or folder


def test_game_{game}_turn_{number}():
{turn}
    # These are all the legal moves. Delete those that the bot should not make.
    good = "{legal}"
    assert str(ask(BOT, turn)).rstrip("!") in good.split()"""


def with_cards(words: str) -> Text:
    """The cards among the words are in their colours."""
    parts = _CARD.split(words)
    return Text().join(card_text(part) if at % 2 else text(part) for at, part in enumerate(parts))


def position_lines(position: dict[str, str]) -> list[Text]:
    return [
        Text.assemble((f"{label:<10}", "dim"), text(value) if label == "others" else with_cards(value))
        for label, value in position.items()
    ]


def event_lines(events: Sequence[Event], names: Sequence[str], rules: Rules) -> list[Text]:
    return [describe(event_json(event), names, rules) for event in events]


def show_turns(turns: Sequence[Asked], record: Record, seat: int) -> None:
    faults = {fault.turn: fault.kind for fault in record.faults if fault.seat == seat}
    rows: list[list[Cell]] = []
    for number, (turn, move) in enumerate(turns, 1):
        top = f"{turn.top}:{turn.color}" if turn.top.is_wild and turn.color else str(turn.top)
        others = " ".join(str(count) for other, count in enumerate(turn.counts) if other != seat)
        made = with_cards(str(move)) if move else text(faults.get(number, "fault"), "red")
        hand = with_cards(" ".join(map(str, sorted(turn.hand))))
        rows.append([str(number), with_cards(top), others, made, hand])
    headings = ["Turn", "Top", "Others hold", "Move", "Hand"]
    show_table(headings, rows, words=["Hand"], keys=["Top", "Move"])


def show_turn(asked: Asked, number: int, record: Record, game: str, names: Sequence[str]) -> None:
    turn, seat = asked.turn, asked.turn.seat
    lines = [text(f"Game {game}", "bold"), Text(), text(f"Turn {number} of {names[seat]}, in seat {seat}.")]
    lines += [text("It had just seen:"), *_indented(event_lines(turn.events, names, turn.rules))]
    lines += [text("The position:"), *_indented(position_lines(describe_position(turn, names)))]
    for note in record.notes:
        if (note.seat, note.turn) == (seat, number):
            lines.append(text(f"It noted: {note.text}", "italic cyan"))
    if asked.move:
        lines.append(with_cards(f"Its move: {asked.move}"))
    for fault in record.faults:
        if (fault.seat, fault.turn) == (seat, number):
            lines.append(text(f"Its fault ({fault.kind}): {fault.cause}", "red"))
            lines += _indented([text(line, "dim") for line in fault.detail.splitlines()])
    for line in lines:
        console().print(Text.assemble(("# " if line else "#", "dim"), line), soft_wrap=True)


def show_test(turn: Turn, number: int, game: str, bot: str) -> None:
    say(
        _TEST.format(
            rules="from arena_sdk import Rules\n" * bool(turn.rules.changes()),
            bot=bot,
            game=game.replace("-", "_"),
            number=number,
            turn=indent(f"turn = {source_of(turn)}", "    "),
            legal=" ".join(map(str, turn.legal)),
        )
    )


def _indented(lines: Sequence[Text]) -> list[Text]:
    return [Text.assemble("  ", line) for line in lines]
