"""`bots: [{from: league.yaml, top: 8}]`: another ladder's best bots, in the versions stored there."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from arena.bots.package import Package
from arena.config.bots import Qualifiers
from arena.config.ladder import LadderConfig, load_ladder
from arena.config.terms import differences
from arena.entries.submission import Submission
from arena.errors import ArenaError, InputError
from arena.formats.plan import plan_ladder
from arena.formats.types import Entrant
from arena.ladder.entrants import entrants_of, without_withdrawn
from arena.ladder.fixtures import Fixtures
from arena.record.identity import Version
from arena.stats.ratings import Ratings, fit, places_count
from arena.store.entries import Entry, EntryStatus, Qualification
from arena.store.seasons import Season
from arena.store.store import Store
from arena.text import Notify, plural


def read_qualifiers(
    wanted: Qualifiers, ladder: LadderConfig, store: Store, notify: Notify
) -> list[Submission]:
    """Best first. They are taken once a season, so later changes to the league do not affect the final."""
    taken = _taken(wanted, ladder, store)
    if not taken:
        try:
            return _take(wanted, ladder, notify)
        except InputError as error:
            raise InputError(f"{wanted.place}: {error}") from None
    with suppress(ArenaError):
        with Store.for_reading(ladder.path.parent / wanted.source) as league:
            shown = {entry.name: entry.shown for entry in league.entries.all()}
        taken = [replace(bot, shown=shown.get(bot.name)) for bot in taken]
        if _identities(taken) - _identities(_take(wanted, ladder, lambda _: None)):
            notify(
                f"The top {wanted.top} of {wanted.source} are no longer the bots that this ladder took. "
                "To start again with the new ones, give this ladder a new `seed`."
            )
    return [bot for bot in taken if store.entries.named(bot.name).status is not EntryStatus.WITHDRAWN]


def _taken(wanted: Qualifiers, ladder: LadderConfig, store: Store) -> list[Submission]:
    season = store.seasons.current()
    if season is None or season != store.seasons.find(ladder):
        return []
    ranked = [
        (entry.origin.rank, entry)
        for entry in store.entries.all()
        if entry.origin and (entry.origin.source, entry.origin.top) == (wanted.source, wanted.top)
    ]
    return [
        _qualifier(entry, store.entries.package(entry.name), entry.origin)
        for _, entry in sorted(ranked, key=lambda pair: pair[0])
    ]


def _qualifier(entry: Entry, package: Package, origin: Qualification | None) -> Submission:
    return Submission(
        entry.name, package=package, team=entry.team, columns=entry.columns, origin=origin, shown=entry.shown
    )


def _identities(bots: Sequence[Submission]) -> set[tuple[str, str | None]]:
    return {(bot.name, bot.digest) for bot in bots}


def _take(wanted: Qualifiers, ladder: LadderConfig, notify: Notify) -> list[Submission]:
    path = ladder.path.parent / wanted.source
    if not path.is_file():
        raise InputError(f"there is no ladder file {path}. Paths are relative to {ladder.path}.")
    if path.samefile(ladder.path):
        raise InputError('a ladder cannot take bots "from" itself. Use `stages` for that.')
    with Store.for_reading(path) as store, store.snapshot():
        season = store.seasons.current()
        if season is None:
            raise InputError(f"{path} has no standings yet. Play it first: arena run {path}")
        order, ratings = _ranking(load_ladder(path), store, season, notify)
        shown = store.entries.names().bots(order)
        entries = [store.entries.named(bot.name) for bot in order[: wanted.top]]
        bots = [
            _qualifier(entry, store.entries.package(*bot), Qualification(wanted.source, wanted.top, rank))
            for rank, (bot, entry) in enumerate(zip(order, entries, strict=False), 1)
        ]
        if not store.entries.closed:
            notify(f"{path} still accepts submissions. To close it: arena close --ladder {path}")
    if season.seed == ladder.seed:
        notify(f"This ladder has the seed of {path}, so its bots may have seen these deals. Remove `seed`.")
    if changes := differences(ladder.settings, season.settings):
        notify(
            f"This ladder's settings differ from those that its bots played under in {path}: "
            f"{'; '.join(changes)}. If that is a mistake, copy them from there."
        )
    notify(f"From {path}, best first: {', '.join(bot.brief for bot in shown[: wanted.top])}.")
    if len(order) < wanted.top:
        notify(f"It ranks only {plural(len(order), 'bot')}, not {wanted.top}.")
    elif ratings and len(order) > wanted.top:
        last_in, first_out = shown[wanted.top - 1 : wanted.top + 1]
        if not ratings.apart(order[wanted.top - 1], order[wanted.top]):
            notify(f"{last_in.name} qualifies and {first_out.name} does not, but they are too close to call.")
    return bots


def _ranking(
    league: LadderConfig, store: Store, season: Season, notify: Notify
) -> tuple[list[Version], Ratings[Version] | None]:
    """The order of its standings without the benched bots, and the ratings if it follows from them."""
    names = store.entries.names()
    league = replace(names.in_keys(league), settings=season.settings)
    entries = store.entries.all()
    entrants = entrants_of(league, entries)
    fixtures = Fixtures(league, store, season)
    results = {key: match.tally for key, match in fixtures.matches.items()}
    plan = plan_ladder(league, entrants, results, fixtures.memory, datetime.now(UTC), closed=True)
    eligible = _eligible(league, entrants)
    ratings = None
    if plan.ranking:
        keys = {bot.name for bot in eligible}
        order = [place.bot for place in plan.ranking if place.bot.name in keys]
    else:
        counted = without_withdrawn(list(fixtures.matches.values()), entries)
        bots = {bot.name.casefold(): Version(bot.name, bot.version) for bot in entrants}
        ratings = fit(
            ((match.key.lineup, match.tally) for match in counted),
            places=places_count(season.settings.rules),
            anchor=bots.get(league.anchor.casefold()) if league.anchor else None,
            shared=season.settings.deals == "shared",
        )
        order = ratings.best_first(sorted(eligible))
    waiting = {bot for match in plan.matches for bot in match.key.lineup}
    if not order or (plan.ranking and waiting) or waiting & set(eligible) - set(order):
        raise InputError(
            f"{league.path} has bots that it has not ranked yet. Play those first: arena run {league.path}"
        )
    if waiting:
        notify(f"{league.path} has games left to play, so its order may still change.")
    ranked = {bot.name for bot in order}
    if unranked := [names.bot(bot).brief for bot in eligible if bot.name not in ranked]:
        notify(f"These have no rank in {league.path}, so they cannot qualify: {', '.join(unranked)}.")
    return order, ratings


def _eligible(league: LadderConfig, entrants: Sequence[Entrant]) -> list[Version]:
    return [
        Version(bot.name, bot.version)
        for bot in entrants
        if not bot.benched and bot.name.casefold() not in league.opponents
    ]
