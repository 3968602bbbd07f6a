"""A person at the terminal, as one more of the referee's participants."""

import sys
from collections.abc import Sequence

from rich.text import Text

from arena.cli.console import console
from arena.cli.show.tables import show_line, show_table, text, width_of
from arena.cli.show.turn import event_lines, position_lines, with_cards
from arena.cli.typed_moves import moves_meant
from arena.record.turns import describe_position
from arena.referee.game import RefereedGame
from arena_sdk.bot import Bot
from arena_sdk.engine import CALL, Move, Rules, broken_rule, log, read_events
from arena_sdk.player import Player
from arena_sdk.turn import Turn
from arena_sdk.wire import arena_pb2 as pb

HELP = (
    "Type a move's number, or the move: R7, red 7, wild green, draw. UNO is called for you. q quits.\n"
    "Cards: R Y G B are the colours, S is Skip, R Reverse, D Draw Two, W Wild and W4 Wild Draw Four."
)


class Left(Exception):
    """The person quit, or their input ended."""


class Person:
    """Has seat 0 and no time limit. No bot's clock runs while the referee waits for the person."""

    failed_start = None
    tables = 1

    def __init__(self, names: Sequence[str], rules: Rules) -> None:
        self.waiting: list[RefereedGame] = []
        self._names = names
        self._player = Player(Bot, 0, len(names), rules, 0)

    def decide(self, oldest: RefereedGame) -> list[RefereedGame]:
        game = self.waiting.pop()
        turn = Turn(self._player, game.view, 0.0, 0.0)
        self._show_news(game.view.events)
        self._show_position(turn)
        game.settle(pb.Answer(move=self._choose(turn, game).code | CALL), 0)
        show_line()
        return [game]

    def on_game_over(self, game: RefereedGame, seat: int, last: bool) -> None:
        self._show_news(game.table.news(seat))

    def _show_news(self, events: bytes) -> None:
        for line in event_lines(read_events(log.unpack(events)), self._names, self._player.rules):
            show_line(line)

    def _show_position(self, turn: Turn) -> None:
        position = describe_position(turn, self._names)
        del position["legal"]
        show_line()
        for line in position_lines(position):
            show_line(Text.assemble("  ", line))
        self._show_menu(turn.legal)

    def _show_menu(self, moves: Sequence[Move]) -> None:
        """Never breaks a line between a number and its move."""
        lines = [Text()]
        for number, move in enumerate(moves, 1):
            label = with_cards(str(move)) if move.target is None else text(self._names[move.target])
            item = Text.assemble("  ", (f"[{number}] ", "dim"), label)
            if width_of(lines[-1]) + width_of(item) >= console().width:
                lines.append(Text())
            lines[-1] += item
        for line in lines:
            show_line(line)

    def _choose(self, turn: Turn, game: RefereedGame) -> Move:
        while True:
            typed = _read("Your move: ")
            moves = moves_meant(typed, turn, self._names)
            if len(moves) > 1 and moves[0] in turn.legal:
                moves = moves_meant(f"{moves[0].card} {_read('Which colour? ')}", turn, self._names)
                if len(moves) != 1:
                    show_line("The colours are red, yellow, green and blue.", "yellow")
                    continue
            if moves and moves[0] in turn.legal:
                return moves[0]
            if moves:
                rule = broken_rule(game.table.state, moves[0]).replace("seat 0 holds", "you hold")
                show_line(f"Not {moves[0].card or moves[0]}: {rule}.", "yellow")
            else:
                for line in HELP.splitlines():
                    show_line(line, "yellow")
                self._show_menu(turn.legal)


def show_result(game: RefereedGame, names: Sequence[str]) -> None:
    state = game.table.state
    places = state.places or ()
    show_line()
    winner = "Nobody wins." if state.winner is None else f"{names[state.winner]} wins."
    show_line("You win!" if state.winner == 0 else winner, "bold")
    if len(names) > 2 or state.rules.target:
        order = sorted(range(len(names)), key=places.__getitem__)
        rows = [[str(places[seat]), names[seat], f"{state.scores[seat]:,}"] for seat in order]
        show_table(["#", "Player", "Points"], rows, words=["Player"])
    for fault in game.faults:
        show_line(f"{names[fault.seat]} had a fault at its turn {fault.turn}: {fault.cause}", "yellow")


def _read(prompt: str) -> str:
    try:
        typed = input(prompt)
    except EOFError:
        print()
        raise Left from None
    except UnicodeDecodeError:
        return ""
    if not sys.stdin.isatty():
        print()
    if typed.strip().casefold() in ("q", "quit", "exit"):
        raise Left
    return typed
