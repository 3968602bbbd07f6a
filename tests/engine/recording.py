"""Recorded games of each preset. After a deliberate change of the rules, remake them with

python -m tests.engine.recording
"""

from hashlib import sha256
from pathlib import Path
from random import Random
from textwrap import fill

from arena_sdk import Game, Move, Rules
from arena_sdk.engine.log import FAULTS
from arena_sdk.engine.presets import PRESETS
from tests.engine.positions import table_for, text
from tests.engine.random_rules import any_move

FOLDER = Path(__file__).with_name("recorded")
SEATS = (2, 3, 4, 10)


def transcript(preset, seats, choose):
    """Plays a game, in which `choose(legal moves)` gives each move or fault, and writes it down.

    The digest covers each byte that a seat is sent, and every hidden card.
    """
    game = Game.new(Rules.preset(preset), seats, seed=f"{preset} {seats}")
    table, digest, moves = table_for(game), sha256(), []
    while table.seat is not None:
        digest.update(repr(tuple(table.view())).encode())
        moves.append(move := choose(game.legal_moves()))
        if move in FAULTS:
            table.fault(move)
        else:
            assert table.answer(Move.parse(move).code) is None, f"move {len(moves)}, {move}, is not legal"
    digest.update(repr(list(table.state.log)).encode())
    outcome = f"{seats} seats; places {text(game.places)}; scores {text(game.scores)}"
    return f"{outcome}; digest {digest.hexdigest()[:12]}\n{fill(text(moves), 110)}\n"


def remake():
    FOLDER.mkdir(exist_ok=True)
    for preset in PRESETS:
        rng = Random(preset)

        def choose(legal, rng=rng):
            return rng.choice(FAULTS) if rng.random() < 0.005 else str(any_move(legal, rng))

        games = [transcript(preset, seats, choose) for seats in SEATS]
        (FOLDER / f"{preset}.txt").write_text("\n".join(games))


if __name__ == "__main__":
    remake()
