"""Hypothesis strategies over every option, and a way to play at random."""

from hypothesis import strategies as st

from arena_sdk import Rules

EFFECTS = st.sampled_from(["skip", "reverse", "swap_hands", "peek", "shuffle_hands"]) | st.builds(
    "{} {}".format, st.sampled_from(["next_draws", "others_draw", "order_draw"]), st.sampled_from([1, 3, 20])
)
OPTIONS = {
    "dealer": ["rotate", "cut"],
    "wild_four": ["challenge", "free", "strict"],
    "draw_when": ["any_time", "no_match"],
    "draw_until_playable": [False, True],
    "play_drawn": ["may", "must", "never"],
    "missed_uno": ["draw 2", "draw 20", "gifts", "none"],
    "refill": ["shuffle", "turn_over"],
    "scoring": ["winner", "own"],
    "stacking": ["none", "same", "any"],
    "seven_zero": [False, True],
    "jump_in": [False, True],
    "max_turns": [150, 40, 1],
    "max_rounds": [4, 1],
}


@st.composite
def rules_and_seats(draw):
    seats = draw(st.integers(2, 10))
    options = {name: draw(st.sampled_from(values)) for name, values in OPTIONS.items()}
    options |= draw(st.sampled_from([{}, {"finish": "play_on"}, {"target": 60}, {"target": 500}]))
    # Small hands end rounds, and the largest leave nothing to draw.
    options["hand_size"] = draw(st.sampled_from([7, 1, 2, 3, 103 // seats]))
    options["extra_cards"] = [
        {"name": symbol, "symbol": symbol, "count": count, "effects": draw(st.lists(EFFECTS, max_size=4))}
        for symbol, count in draw(st.sampled_from([{}, {"WX": 4}, {"WA": 2, "WZ": 2}])).items()
    ]
    return Rules(**options), seats


def any_move(legal, rng):
    """Any legal move, but mostly a play, so that rounds end. One call of UNO in four is missed."""
    plays = [move for move in legal if move.kind == "play"]
    move = rng.choice(plays if plays and rng.random() < 0.8 else legal)
    return move.with_uno() if rng.random() < 0.75 else move
