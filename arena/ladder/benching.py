"""When a bot that fails every match is taken out of play."""

from collections.abc import Iterable

from arena.record.identity import Version
from arena.stats.tally import FAULT_KINDS
from arena.store.matches import StoredMatch
from arena.text import plural

FAILED_MATCHES = 3
FEWEST_GAMES = 20  # fewer lost games with a fault in each could be chance
_TIMEOUT = FAULT_KINDS.index("timeout")


def reason_to_bench(bot: Version, begun: Iterable[StoredMatch], *, has_more_to_play: bool) -> str | None:
    """`begun` are the bot's stored matches, finished or not.

    A bot whose failures cost time may be benched early. One that fails at once first plays all that is
    planned for it.
    """
    seats = _seats(bot, begun)
    if not all(_is_failing(match, at) for match, at in seats):
        return None
    causes = [match.given_up[at] for match, at in seats if at in match.given_up]
    costly = causes or any(match.tally.faults[at][_TIMEOUT] for match, at in seats)
    if has_more_to_play and not (costly and len(seats) >= FAILED_MATCHES):
        return None
    if not causes and sum(match.tally.games for match, _ in seats) < FEWEST_GAMES:
        return None
    which = "its only match" if len(seats) == 1 else f"each of its {plural(len(seats), 'match', 'matches')}"
    return f"it failed {which}: {causes[-1] if causes else 'its games ended in faults'}"


def fails_all(bot: Version, begun: Iterable[StoredMatch]) -> bool:
    return all(_is_failing(match, at) for match, at in _seats(bot, begun))


def keeps_timing_out(bot: Version, begun: Iterable[StoredMatch]) -> bool:
    """Whether it is failing several matches by timeouts that never make it give them up."""
    slow = [
        match
        for match, at in _seats(bot, begun)
        if at not in match.given_up and match.tally.games >= FEWEST_GAMES and match.tally.faults[at][_TIMEOUT]
    ]
    return len(slow) >= FAILED_MATCHES


def says_something(match: StoredMatch, bot: Version) -> bool:
    """A match that another bot cut short says nothing of this one."""
    return match.key.lineup.index(bot) in match.given_up or not match.tally.unplayed


def _seats(bot: Version, begun: Iterable[StoredMatch]) -> list[tuple[StoredMatch, int]]:
    return [(match, match.key.lineup.index(bot)) for match in begun if says_something(match, bot)]


def _is_failing(match: StoredMatch, at: int) -> bool:
    """Whether the bot at this position has failed the match so far."""
    tally = match.tally
    faults = sum(tally.faults[at])
    nearly_every_decision = faults > 0.9 * tally.decisions[at]
    return at in match.given_up or nearly_every_decision or (faults >= tally.games > 0 and not tally.wins[at])
