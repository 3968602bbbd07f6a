"""All that a comparison keeps of its games."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, Self

from arena.matches.compare.design import NEW, Design
from arena.matches.compare.differences import Difference, differ, first_difference
from arena.matches.compare.question import FAILING_FAULTS
from arena.record.game import Record
from arena.stats.paired import PairedEvidence
from arena.stats.sequential import Evidence
from arena.stats.tally import FAULT_KINDS, Tally
from arena.stats.verdicts import ConfidenceSequence

Round = Sequence[Record]
"""One game from each of the design's tables."""

SHOWN_DIFFERENCES = 3
_SEARCHED_DEALS = 50
"""The differing deals of a pairing among which those are sought, so that the search always ends."""


class Paired(NamedTuple):
    evidence: PairedEvidence
    differing: int = 0
    """The deals on which the games were not all the same."""


@dataclass(frozen=True)
class Totals:
    tallies: tuple[Tally, ...]
    """One for each of `Design.lineups`."""
    pairings: tuple[Paired, ...] = ()
    """One for each of `Design.pairings`, or none if the games are unpaired."""
    differences: tuple[Difference, ...] = ()

    @classmethod
    def empty(cls, design: Design) -> Self:
        tallies = (Tally.empty(design.spec.template.settings.seats),) * len(design.lineups)
        return cls(tallies, (Paired(PairedEvidence(*design.edges)),) * len(design.pairings) * design.paired)

    @property
    def games(self) -> int:
        return sum(tally.games for tally in self.tallies)

    @property
    def deals(self) -> int:
        return sum(each.evidence.deals for each in self.pairings) if self.pairings else self.games

    @property
    def differing(self) -> int | None:
        return sum(each.differing for each in self.pairings) if self.pairings else None

    def fits(self, design: Design) -> bool:
        """Whether these could be the totals of whole rounds of `design`."""
        empty, (rounds, rest) = self.empty(design), divmod(self.games, len(design.tables))
        seats = [[tally.seats for tally in each.tallies] for each in (self, empty)]
        deals = [(each.evidence.lowest, each.evidence.highest, each.evidence.deals) for each in self.pairings]
        return not rest and seats[0] == seats[1] and deals == [(*design.edges, rounds)] * len(empty.pairings)

    def evidence(self, design: Design) -> ConfidenceSequence:
        if not self.pairings:
            return Evidence.of(self.tallies[0], design.old)
        return PairedEvidence.pooled([each.evidence for each in self.pairings])

    def failing_faults(self, design: Design) -> int:
        own = (tally for bots, tally in zip(design.lineups, self.tallies, strict=True) if bots[0] == NEW)
        return sum(tally.faults[0][FAULT_KINDS.index(kind)] for tally in own for kind in FAILING_FAULTS)

    def plus(self, design: Design, rounds: Sequence[Round], *, at_look: bool) -> Self:
        by_lineup: defaultdict[tuple[int, ...], list[Record]] = defaultdict(list)
        for table, games in zip(design.tables, zip(*rounds, strict=True), strict=True):
            by_lineup[table.bots] += games
        tallies = zip(self.tallies, by_lineup.values(), strict=True)
        totals = replace(self, tallies=tuple(old + Tally.of(games, old.seats) for old, games in tallies))
        return totals._paired_plus(design, rounds, at_look) if self.pairings else totals

    def _paired_plus(self, design: Design, rounds: Sequence[Round], at_look: bool) -> Self:
        size = len(design.pairings[0].tables)
        pairings, sought = [], []
        for at, (pairing, (evidence, differing)) in enumerate(
            zip(design.pairings, self.pairings, strict=True)
        ):
            deals = [games[at * size : (at + 1) * size] for games in rounds]
            edges, luck = zip(*map(pairing.score, deals), strict=True)
            unlike = list(filter(differ, deals))
            pairings.append(Paired(evidence.plus(edges, luck, refit=at_look), differing + len(unlike)))
            sought += [(pairing, games) for games in unlike[: max(_SEARCHED_DEALS - differing, 0)]]
        sought.sort(key=lambda each: each[1][0].number)
        found = filter(None, (first_difference(design, *each) for each in sought))
        more = islice(found, SHOWN_DIFFERENCES - len(self.differences))
        return replace(self, pairings=tuple(pairings), differences=(*self.differences, *more))
