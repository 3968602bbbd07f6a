"""Each seat's chance to go out first, through a game, as network 2 judges it with every hand in view.

The network judges a position only when a card comes from the pile. Nothing here is stored, or affects luck.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, chain

import numpy as np

from arena.luck.draws import batches_of_draws
from arena.luck.features import describe_play
from arena.luck.network2 import Network2, by_stage, chances, gains
from arena.luck.values import table_kind, values_for
from arena_sdk.engine import Rules, log

Chances = dict[int, list[float]]
"""By the position of each event that changes them, the seats' chances after it. They add up to 1."""

_NETWORK = 2
_LEAST = 0.002
"""A card's gain is linear, so it can overshoot. No seat with cards is ever without a chance."""


def win_chances(logs: Sequence[Sequence[int]], rules: Rules, seats: int) -> list[Chances]:
    """For each game. Many games at once take far less time than each on its own."""
    estimates = _estimates(logs, rules, seats)
    starts = accumulate(map(len, logs), initial=0)
    return [_followed(events, start, estimates, seats) for events, start in zip(logs, starts, strict=False)]


def _estimates(logs: Sequence[Sequence[int]], rules: Rules, seats: int) -> Chances:
    """After each card that is turned first or drawn, with the logs laid end to end."""
    network = values_for(table_kind(seats), _NETWORK)
    assert isinstance(network, Network2)
    # Luck leaves out the draws that are not random, and those after a forfeit. An estimate need not.
    # A swap with itself empties the seat's hand, as the forfeit did.
    rules = replace(rules, refill="shuffle", finish="play_on", target=None)
    events = np.fromiter(chain.from_iterable(logs), np.uint32)
    left = events & 0xFF == log.FORFEIT
    events[left] = log.SWAP | (events[left] & 0xFF00) * 0x101
    found: Chances = {}
    for batch in batches_of_draws(events, rules, seats):
        # A forfeited hand is missing from the pile that it went under.
        stages = dict(by_stage(batch._replace(pile=np.maximum(batch.pile, batch.card)), rules))
        if "play" in stages:
            described = describe_play(stages["play"], rules)
            with np.errstate(all="ignore"):  # A replay from a file may hold any cards.
                outputs = network.outputs("play", described)
                before = chances(outputs, described)
                after = np.nan_to_num(before + gains(outputs, described, before)).clip(_LEAST, 1)
            found |= zip(stages["play"].at.tolist(), after.T.tolist(), strict=True)
    return found


def _followed(events: Sequence[int], start: int, estimates: Mapping[int, list[float]], seats: int) -> Chances:
    """The estimates of one game, with what is certain: who has forfeited, and who has gone out."""
    found: Chances = {}
    now, playing, last_card, decided = [1.0] * seats, [True] * seats, 0, False
    for at, event in enumerate(events):
        kind, seat = event & 0xFF, event >> 8 & 0xFF
        if kind == log.ROUND:
            now, decided = [1.0] * seats, False
        elif decided:
            continue
        elif kind == log.OUT:
            for later in range(last_card, at):
                found.pop(later, None)
            found[last_card], decided = [float(each == seat) for each in range(seats)], True
            continue
        elif kind == log.FORFEIT:
            playing[seat] = False
        elif start + at in estimates:
            now = estimates[start + at]
        else:
            last_card = at if kind in (log.PLAY, log.GIVE) else last_card
            continue
        shares = [chance * present for chance, present in zip(now, playing, strict=True)]
        total = sum(shares) or 1
        found[at] = [share / total for share in shares]
    return found
