import pytest

from arena_sdk.engine.presets import PRESETS
from tests.engine.recording import FOLDER, SEATS, transcript


@pytest.mark.parametrize("seats", SEATS)
@pytest.mark.parametrize("preset", PRESETS)
def test_a_recorded_game_plays_as_it_did(preset, seats):
    recorded = (FOLDER / f"{preset}.txt").read_text().split("\n\n")[SEATS.index(seats)].strip()
    moves = iter(recorded.partition("\n")[2].split())
    replayed = transcript(preset, seats, lambda _: next(moves, "crash")).strip()
    assert replayed == recorded, "If a rule was meant to change, run: python -m tests.engine.recording"
