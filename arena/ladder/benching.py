"""When a bot that fails every match is taken out of play."""

from collections.abc import Iterable

from arena.record.identity import Version
from arena.stats.tally import FAULT_KINDS
from arena.store.matches import StoredMatch
from arena.text import plural

FAILED_MATCHES = 3
_FEWEST_GAMES = 20  # fewer lost games with a fault in each could be chance
_TIMEOUT = FAULT_KINDS.index("timeout")


def reason_to_bench(bot: Version, begun: Iterable[StoredMatch], *, has_more_to_play: bool) -> str | None:
    """`begun` are the bot's stored matches, finished or not.

    A bot whose failures cost time is benched early. One that fails at once first plays all that is planned
    for it, so that its results do not depend on the order of the matches.
    """
    seats = [(match, match.key.lineup.index(bot)) for match in begun]
    # A match that only another bot gave up says nothing of this one.
    seats = [(match, at) for match, at in seats if at in match.given_up or not match.given_up]
    if not all(is_failing(match, at) for match, at in seats):
        return None
    causes = [match.given_up[at] for match, at in seats if at in match.given_up]
    costly = causes or any(match.tally.faults[at][_TIMEOUT] for match, at in seats)
    if has_more_to_play and not (costly and len(seats) >= FAILED_MATCHES):
        return None
    if not causes and sum(match.tally.games for match, _ in seats) < _FEWEST_GAMES:
        return None
    which = "its only match" if len(seats) == 1 else f"each of its {plural(len(seats), 'match', 'matches')}"
    return f"it failed {which}: {causes[-1] if causes else 'its games ended in faults'}"


def is_failing(match: StoredMatch, at: int) -> bool:
    """Whether the bot at this position has failed the match so far."""
    tally = match.tally
    faults = sum(tally.faults[at])
    nearly_every_decision = faults > 0.9 * tally.decisions[at]
    return at in match.given_up or nearly_every_decision or (faults >= tally.games > 0 and not tally.wins[at])
