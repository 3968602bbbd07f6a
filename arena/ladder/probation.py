"""A new bot's first few matches, which decide whether it is benched early."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set

from arena.ladder.benching import FAILED_MATCHES, FEWEST_GAMES, fails_all, says_something
from arena.ladder.fixtures import Fixtures
from arena.record.game import Record
from arena.record.identity import MatchKey, Version

_GAMES = -(-FEWEST_GAMES // FAILED_MATCHES)
"""Of each of those matches. A bot that hangs or dies in every game has given up by then."""


class Probation:
    """Until a bot has played one clean game, only its first matches in the plan's order may begin.

    So the matches that a broken bot plays before it is benched follow from the plan, and not from timing.
    """

    def __init__(self, fixtures: Fixtures, is_unfinished: Callable[[MatchKey], bool]) -> None:
        self._fixtures = fixtures
        self._is_unfinished = is_unfinished
        self.held_up: Set[Version] = frozenset()
        """The bots that cannot be built just now. Nobody else waits for a match with one of them."""
        self._passed: set[Version] = set()
        self._matches: dict[Version, list[MatchKey]] = {}

    def admit(self, keys: Iterable[MatchKey], absent: Collection[Version]) -> Iterator[MatchKey]:
        """Those that may begin now, which the caller must begin."""
        blocked: Counter[Version] = Counter()
        for key in keys:
            new = {bot for bot in key.lineup if bot not in absent and self._is_on(bot)}
            concerned = {bot for bot in new if self._counts_for(bot, key)}
            room = all(len(self._counted(bot)) + blocked[bot] < FAILED_MATCHES for bot in new)
            if not (room or key in self._fixtures.matches):
                blocked.update(concerned)
                continue
            for bot in new:
                self._matches[bot] += [key] * (key not in self._matches[bot])
            yield key

    def cancel(self, key: MatchKey) -> None:
        """For a match that is no longer to be played."""
        for bot in key.lineup:
            if key in self._matches.get(bot, ()):
                self._matches[bot].remove(key)

    def note(self, key: MatchKey, records: Sequence[Record]) -> None:
        """Take in a match's latest games, once they are stored."""
        match = self._fixtures.matches[key]
        for at, bot in enumerate(key.lineup):
            if key not in self._matches.get(bot, ()):
                continue
            if any(_passes(record, record.seating.index(at)) for record in records):
                self.end(bot, passed=True)
            elif not (says_something(match, bot) or self._is_unfinished(key)):
                self._matches[bot].remove(key)

    def has_failed(self, bot: Version) -> bool:
        keys = self._counted(bot)
        return len(keys) >= FAILED_MATCHES and all(self._is_settled(key, bot) for key in keys)

    def end(self, bot: Version, *, passed: bool) -> None:
        """A benched bot has not passed, and is on probation again if it returns."""
        self._matches.pop(bot, None)
        if passed:
            self._passed.add(bot)

    def _counted(self, bot: Version) -> list[MatchKey]:
        return [key for key in self._matches.get(bot, ()) if self._counts_for(bot, key)]

    def _counts_for(self, bot: Version, key: MatchKey) -> bool:
        return bot in self.held_up or self.held_up.isdisjoint(key.lineup)

    def _is_on(self, bot: Version) -> bool:
        if bot in self._passed or bot in self._matches:
            return bot in self._matches
        earlier = [match for match in self._fixtures.of(bot) if says_something(match, bot)]
        if not fails_all(bot, earlier):
            self._passed.add(bot)
            return False
        # Those that it has finished count, unless it has been benched for them already.
        over = [match.key for match in earlier if not self._fixtures.wants(match.key)]
        self._matches[bot] = over if len(over) < FAILED_MATCHES else []
        return True

    def _is_settled(self, key: MatchKey, bot: Version) -> bool:
        match = self._fixtures.matches.get(key)
        if match is None or not self._is_unfinished(key):
            return match is not None
        return key.lineup.index(bot) not in match.given_up and match.tally.games >= _GAMES


def _passes(record: Record, seat: int) -> bool:
    """A clean game, or a late one whose faults cost no time."""
    if not record.decisions[seat] or seat in record.empty_seats:
        return False
    kinds = {fault.kind for fault in record.faults if fault.seat == seat}
    return not kinds or (record.number >= _GAMES and "timeout" not in kinds)
