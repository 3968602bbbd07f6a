"""Takes an erased bot out of a season's draws, and leaves all that they have decided as it is.

Rounds and stages are worked out again from the results each time. So a nameless stand-in takes the bot's
place, and a draw that is fixed keeps the totals of its matches.
"""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import replace

from arena.formats.draw_state import Draw, read_memory, write_memory
from arena.formats.group import DrawnMatches
from arena.formats.plan import IN_ROUNDS, Plan
from arena.record.identity import MatchKey, Version
from arena.stats.tally import Tally
from arena.text import is_erased


def with_stand_in(
    memory: str, name: str, stand_in: Version, results: Mapping[MatchKey, Tally], plan: Plan
) -> str:
    """`results` and `plan` are those of the season just before the erasure."""
    swap = _Swap(name, stand_in)
    draws = [swap.draw(draw, number, results, plan) for number, draw in enumerate(read_memory(memory))]
    return write_memory(draws) if draws else memory


class _Swap:
    def __init__(self, name: str, stand_in: Version) -> None:
        self._name = name
        self._stand_in = stand_in

    def draw(self, draw: Draw, number: int, results: Mapping[MatchKey, Tally], plan: Plan) -> Draw:
        kind, groups, against, advance = ast.literal_eval(draw.shape)
        against = [
            self._stand_in.name if each.casefold() == self._name.casefold() else each for each in against
        ]
        drawn = next((bot for bot in (*draw.bots, *draw.opponents) if bot.name == self._name), None)
        totals, erased = dict(draw.totals), dict(draw.erased)
        if drawn and (number > 0 or draw.sealed or kind in IN_ROUNDS):
            own = [key for key in results if key.stage == number and self._plays_in(key)]
            # Its versions all become one, so the drawn version's matches come last and prevail.
            totals |= {key: results[key] for key in sorted(own, key=lambda key: drawn in key.lineup)}
            left = drawn in draw.absent or drawn in plan.absent
            erased[self._stand_in] = 0 if left else _last_decided_round(plan, number, drawn)
        return replace(
            draw,
            shape=repr((kind, groups, against, advance)),
            groups=tuple(map(self._bots, draw.groups)),
            teams=self._teams(draw.teams),
            opponents=self._bots(draw.opponents),
            absent=frozenset(self._bots(draw.absent)),
            legacy_absent=frozenset(self._bots(draw.legacy_absent)),
            fixtures=tuple(map(self._fixtures, draw.fixtures)),
            erased=erased,
            totals={self._key(key): self._tally(key, tally) for key, tally in totals.items()},
        )

    def _plays_in(self, key: MatchKey) -> bool:
        return any(bot.name == self._name for bot in key.lineup)

    def _bot(self, bot: Version) -> Version:
        return self._stand_in if bot.name == self._name else bot

    def _bots(self, bots: Iterable[Version]) -> tuple[Version, ...]:
        return tuple(map(self._bot, bots))

    def _key(self, key: MatchKey) -> MatchKey:
        return key._replace(lineup=tuple(sorted(self._bots(key.lineup))))

    def _tally(self, key: MatchKey, tally: Tally) -> Tally:
        """A line-up is in the order of its names, which the stand-in changes."""
        return tally.reordered(sorted(range(tally.seats), key=self._bots(key.lineup).__getitem__))

    def _fixtures(self, drawn: DrawnMatches) -> DrawnMatches:
        return replace(
            drawn,
            matches=tuple(match._replace(key=self._key(match.key)) for match in drawn.matches),
            bots=self._bots(drawn.bots),
            left=tuple(sorted((self._bot(bot), number) for bot, number in drawn.left)),
        )

    def _teams(self, teams: Mapping[str, str]) -> dict[str, str]:
        """A team that is left with stand-ins alone still keeps them apart, but loses its name."""
        swapped = {self._stand_in.name if name == self._name else name: team for name, team in teams.items()}
        members = [name for name, team in swapped.items() if team == teams.get(self._name)]
        return swapped | (dict.fromkeys(members, self._stand_in.name) if all(map(is_erased, members)) else {})


def _last_decided_round(plan: Plan, stage: int, bot: Version) -> int:
    groups = plan.stages[stage].groups if stage < len(plan.stages) else ()
    decided = (
        number
        for group in groups
        for number, each in enumerate(group.rounds, 1)
        if any(pairing.decided and bot in pairing.bots for pairing in each.pairings)
    )
    return max(decided, default=0)
