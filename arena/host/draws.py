"""What a host does about the formats that leave out whoever comes after their draw."""

from arena.config.ladder import LadderConfig
from arena.formats.plan import draw_so_far, ends_in_a_draw
from arena.store.store import Store


def awaits_draw(ladder: LadderConfig, store: Store) -> bool:
    """Whether play must not begin while entrants can still hand in. An `until` sets its own time."""
    stages = ladder.stages
    return ends_in_a_draw(stages) and not stages[0].until and _so_far(ladder, store) == "none"


def is_drawn(ladder: LadderConfig, store: Store) -> bool:
    """Whether an upload would never play."""
    return ends_in_a_draw(ladder.stages) and _so_far(ladder, store) == "fixed"


def _so_far(ladder: LadderConfig, store: Store) -> str:
    season = store.seasons.find(ladder)
    return draw_so_far(ladder.stages, store.seasons.memory(season) if season else "")
