"""Takes a bot's matches out of the results, so that they are played again."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from arena.config.ladder import LadderConfig
from arena.errors import BadArgument, InputError
from arena.formats.draw_state import readmitted
from arena.formats.plan import plan_ladder
from arena.ladder.entrants import entrants_of
from arena.store.entries import Entry, EntryStatus
from arena.store.matches import StoredMatch
from arena.store.seasons import Season
from arena.store.store import Store

MAX_REASON = 500


class Voided(NamedTuple):
    matches: Sequence[StoredMatch]
    unbenched: bool
    during_run: bool


def void(ladder: LadderConfig, store: Store, name: str, reason: str) -> Voided:
    """Those of this season, of all its versions. Nothing changes if the ladder would not play it again."""
    reason = " ".join(reason.split())
    if not 0 < len(reason) <= MAX_REASON:
        raise BadArgument(f"reason must be 1 to {MAX_REASON} characters. The standings show it.")
    with store.transaction():
        entry, season = store.entries.named(name), store.seasons.current()
        counted = store.matches.of(season) if season else []
        matches = [match for match in counted if any(bot.name == entry.name for bot in match.key.lineup)]
        if not season or not matches:
            raise InputError(f"{entry.shown} has no match to void.")
        matches = [match for match in matches if not _past_its_end(ladder, match)]
        if not matches:
            raise InputError(
                "nothing was voided, since play has ended. To play more, set a later `until` first."
            )
        for match in matches:
            store.matches.void(match, reason)
        store.revise()
        if entry.status is EntryStatus.BENCHED:
            store.entries.set_status(entry.name, EntryStatus.ACTIVE)
        store.seasons.remember(season, readmitted(store.seasons.memory(season), entry.name))
        if obstacle := _why_not_again(ladder, store, season, entry):
            raise InputError(f"nothing was voided, since the matches would not be played again. {obstacle}")
    return Voided(matches, entry.status is EntryStatus.BENCHED, store.running.under_way())


def _past_its_end(ladder: LadderConfig, match: StoredMatch) -> bool:
    until = ladder.stages[match.key.stage].until if match.key.stage < len(ladder.stages) else None
    return until is not None and until <= datetime.now(UTC)


def _why_not_again(ladder: LadderConfig, store: Store, season: Season, entry: Entry) -> str | None:
    if entry.status is EntryStatus.WITHDRAWN:
        return f"{entry.shown} is withdrawn, so its games already do not count."
    if store.seasons.find(ladder) != season:
        return f"The settings or the seed in {ladder.path} have changed. Change them back first."
    if store.running.under_way() and not store.seasons.is_current(ladder):
        return "The run that is under way still has the old limits. Restart it, and try again."
    ladder = store.entries.names().in_keys(ladder)
    entrants = entrants_of(ladder, store.entries.all())
    results = {match.key: match.tally for match in store.matches.of(season)}
    plan = plan_ladder(ladder, entrants, results, store.seasons.memory(season), datetime.now(UTC))
    return None if plan.matches else " ".join(plan.notes) or "The format has no more games for it."
