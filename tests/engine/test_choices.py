from hypothesis import given
from hypothesis import strategies as st

from arena_sdk.engine import choices, moves
from arena_sdk.engine.cards import CARDS
from arena_sdk.engine.moves import Legal

HANDS = st.lists(st.sampled_from(list(CARDS)), min_size=1, max_size=12).map(bytes)


@given(HANDS, st.sampled_from([(), (moves.PASS,), (moves.DRAW,)]))
def test_legal_moves_joined_from_known_ones_equal_those_made_afresh(cards, others):
    joined, fresh = choices._plays_and(*others)[cards], Legal.of(cards, *others)
    for form in Legal.__slots__:
        assert getattr(joined, form) == getattr(fresh, form)
