"""A few games that have every kind of event between them."""

from functools import cache

from arena.config.settings import Settings
from arena.record.identity import MatchKey, Version
from arena.record.replay import Origin
from arena_sdk import Rules
from arena_sdk.engine import Penalties
from tests.store.playing import play

STORM = {"name": "Storm", "symbol": "WX", "count": 4, "effects": ["others_draw 1", "shuffle_hands"]}
VARIANTS = (
    *(Settings(Rules.preset(name), 3) for name in ("party", "sinhala", "batman", "barbie", "spider-man")),
    Settings(Rules.preset("armenian", target=150, scoring="own"), 2),
    Settings(Rules.preset("official", extra_cards=[STORM]), 3, penalties=Penalties(timeout="forfeit")),
    Settings(Rules(hand_size=10, max_turns=40, draw_until_playable=True), 10),
)
HABITS = {"weak": [0], "faulty": [1], "forgetful": True}


def origin_for(settings):
    key = MatchKey(tuple(Version(f"bot {at}", at + 1) for at in range(settings.seats)))
    return Origin("0123456789", key.text, key.lineup, settings.rules, settings.penalties, season=1)


@cache
def variant_games():
    """Each as its record and its origin."""
    origins = {settings: origin_for(settings) for settings in VARIANTS}
    return [
        (play(number, settings, origin.key, **HABITS), origin)
        for settings, origin in origins.items()
        for number in range(4)
    ]


def origin_under(settings):
    return Origin("", "", (Version("bot"),) * settings.seats, settings.rules, settings.penalties)
