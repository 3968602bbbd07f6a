"""The better half of each line-up advances, until one match is left."""

from collections.abc import Sequence

from arena.config.stages import Stage
from arena.formats.group import Format, Group
from arena.formats.outcome import Outcome
from arena.formats.seeding import keep_apart, snake
from arena.formats.types import Pairing, Place, Round
from arena.record.identity import Version

_FINAL = "Final"
_TEAMMATES = 100


class Knockout(Format):
    """A winner takes the best bracket line in its match, so the first two seeds' lines meet last."""

    def __init__(self, group: Group) -> None:
        super().__init__(group)
        self.matches = []
        self.rounds: list[Round] = []
        self._alive = list(group.bots)
        self._out: list[tuple[Round, list[Version]]] = []
        while len(self._alive) >= group.seats and not self.matches:
            self._play_round()

    @staticmethod
    def total_games(stage: Stage, bots: int, seats: int) -> int:
        lineups = 0
        while bots >= seats:
            losses = _losses(bots, seats)
            lineups, bots = lineups + len(losses), bots - sum(losses)
        return lineups * stage.games

    def games_left(self) -> int:
        stage, seats = self.group.stage, self.group.seats
        next_round = len(self._alive) - sum(_losses(len(self._alive), seats)) if self.matches else 0
        return super().games_left() + self.total_games(stage, next_round, seats)

    def ranking(self) -> list[Place]:
        """Bots that went out in the same round share a rank, except in the final."""
        detail = "still in" if self.matches else "winner" if self.rounds else "no games"
        decided = [each for each in self.rounds[-1].pairings if each.decided] if self.matches else []
        beaten = [bot for pairing in decided for bot in pairing.bots[len(pairing.through) :]]
        places = [Place(bot, 1, detail) for bot in self._alive if bot not in beaten]
        for round_, losers in reversed([*self._out, (self.rounds[-1], beaten)] if beaten else self._out):
            rank = len(places) + 1
            final = round_.name == _FINAL
            detail = f"out in the {round_.name.lower()}"
            places += [Place(bot, rank + final * behind, detail) for behind, bot in enumerate(losers)]
        return places

    def _play_round(self) -> None:
        group, alive = self.group, self._alive
        losses = _losses(len(alive), group.seats)
        byes = len(alive) - len(losses) * group.seats
        lines = snake(range(byes, len(alive)), len(losses))
        lineups = [[alive[line] for line in lineup] for lineup in lines]
        keep_apart(lineups, self._clashes)
        outcomes = [Outcome(group, lineup, len(self.rounds) + 1) for lineup in lineups]
        final = len(alive) == group.seats
        pairings = [
            # Those that were kept from playing are not out.
            each.pairing(group.seats - (min(lost, len(each.missing)) if each.legacy and not final else lost))
            for each, lost in zip(outcomes, losses, strict=True)
        ]
        name = _name(len(alive), group.seats)
        self.rounds.append(Round(name, _in_bracket_order(pairings, lines, len(alive)), tuple(alive[:byes])))
        self.matches = [outcome.match for outcome in outcomes if not outcome.decided]
        if not self.matches:
            self._advance(pairings, lines, byes)

    def _clashes(self, lineup: list[Version]) -> int:
        """Team-mates above all, and in the first round also bots that have just met in a group."""
        came_from = self.group.came_from
        groups = [] if self.rounds else [came_from[bot] for bot in lineup if bot in came_from]
        return _TEAMMATES * self.group.teammates(lineup) + len(groups) - len(set(groups))

    def _advance(self, pairings: list[Pairing], lines: list[list[int]], byes: int) -> None:
        held = dict(enumerate(self._alive[:byes]))
        losers = []
        for pairing, lineup in zip(pairings, lines, strict=True):
            held.update(zip(lineup, pairing.through, strict=False))
            losers += [
                (place, -pairing.wins[place], pairing.bots[place])
                for place in range(len(pairing.through), len(lineup))
            ]
        losers.sort(key=lambda loser: (*loser[:2], self.group.bots.index(loser[2])))
        self._out.append((self.rounds[-1], [bot for *_, bot in losers]))
        self._alive = [held[line] for line in sorted(held)]


def _losses(bots: int, seats: int) -> list[int]:
    """How many bots each match of the next round eliminates. Byes come early, so later rounds are full."""
    if bots == seats:
        return [seats - 1]
    through = seats // 2
    full_round = seats
    while (larger := full_round // through * seats) < bots:
        full_round = larger
    surplus, most = bots - full_round, seats - through
    lineups = min(-(-surplus // most), bots // seats)
    each, more = divmod(min(surplus, lineups * most), lineups)
    return [each + (lineup < more) for lineup in range(lineups)]


def _name(bots: int, seats: int) -> str:
    names = {seats: _FINAL, 2 * seats: "Semi-finals", 4 * seats: "Quarter-finals"}
    return names.get(bots, f"Round of {bots}")


def _in_bracket_order(pairings: list[Pairing], lines: Sequence[list[int]], bots: int) -> tuple[Pairing, ...]:
    """So that matches whose winners will meet are side by side."""
    order = [0]
    while len(order) < bots:
        order = [line for top in order for line in (top, 2 * len(order) - 1 - top)]
    lineups = sorted(range(len(lines)), key=lambda lineup: order.index(lines[lineup][0]))
    return tuple(pairings[lineup] for lineup in lineups)
