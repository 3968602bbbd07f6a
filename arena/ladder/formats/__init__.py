"""The formats: each chooses the next matches from the results so far, with no I/O. See docs/formats.md."""

from arena.ladder.formats.plan import Plan, plan_ladder
from arena.ladder.formats.values import Entrant, GroupTable, Match, Pairing, Place, Round, StageTable

__all__ = ["Entrant", "GroupTable", "Match", "Pairing", "Place", "Plan", "Round", "StageTable", "plan_ladder"]
