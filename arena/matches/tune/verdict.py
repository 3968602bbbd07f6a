"""Compares a search's best setting with the original. The best of many tries looks better than it is."""

from dataclasses import replace

from arena.matches.compare.design import NEW, OLD, Design
from arena.matches.compare.question import Question
from arena.matches.compare.sequential_test import SequentialTest
from arena.matches.spec import MatchSpec, distinct
from arena.matches.tune.search import Search
from arena.record.identity import Version
from arena.text import Notify

_EXACTNESS = 0.005
"""As a share of the games. It is also what counts as equal."""


def final_test(spec: MatchSpec, search: Search, most_games: int, notify: Notify) -> SequentialTest:
    """It has deals that no search has seen, and new sandboxes, which are started as `--set` starts them."""
    seated = spec.table([0, *range(len(spec.lineup))])
    fixed = spec.template.parameters.get(0, {})
    block = replace(
        seated.template,
        seed=f"{spec.template.seed} after {len(search.generations)}",
        epoch=1,
        parameters={NEW: {**fixed, **search.best}, OLD: fixed},
    )
    names = distinct(["tuned", "original", *spec.names[1:]])[:2]
    lineup, bare_names = (*map(Version, names), *spec.lineup[1:]), (*names, *spec.bare_names[1:])
    design = Design.of("field", replace(spec, lineup=lineup, template=block, bare_names=bare_names))
    return SequentialTest(design, Question(_EXACTNESS, most_games, precision=_EXACTNESS), notify)
