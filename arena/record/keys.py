"""What a game's key decides: who sits where, the shuffles, and each bot's own random seed.

Stored games are verified against these derivations, so they can never change.
"""

import hashlib
from functools import lru_cache

from arena.record.identity import shared_key
from arena_sdk.engine import shuffled


def deck_key(seed: str, match_key: str, number: int) -> bytes:
    """The secret from which every shuffle of a game comes."""
    return hashlib.blake2b(b"deck %d" % number, key=_match_secret(seed, match_key), digest_size=32).digest()


def bot_seed(seed: str, match_key: str, number: int, seat: int) -> int:
    """The seed of a bot's `self.rng`, which tells nothing of the deck."""
    digest = hashlib.blake2b(b"bot %d %d" % (number, seat), key=_match_secret(seed, match_key), digest_size=8)
    return int.from_bytes(digest.digest(), "little")


def seating(number: int, seats: int) -> tuple[int, ...]:
    """Which bot of the line-up has each seat.

    Each run of `seats` games takes every bot through every seat. The next run has another order around
    the table, so that neighbours even out too.
    """
    run, shift = divmod(number, seats)
    order = _order(run if seats > 2 else 0, seats)
    return order[shift:] + order[:shift]


@lru_cache(maxsize=64)
def _order(run: int, seats: int) -> tuple[int, ...]:
    pair, mirrored = divmod(run, 2)
    others = shuffled(range(1, seats), b"seating", pair) if pair else list(range(1, seats))
    return (0, *(reversed(others) if mirrored else others))


@lru_cache(maxsize=64)
def _match_secret(seed: str, match_key: str) -> bytes:
    if shared := shared_key(match_key):
        match_key = shared._replace(lineup=shared.lineup[1:]).text  # without the entrant
    key = hashlib.blake2b(seed.encode(errors="surrogatepass"), digest_size=32).digest()
    return hashlib.blake2b(match_key.encode(errors="surrogatepass"), key=key, digest_size=32).digest()
