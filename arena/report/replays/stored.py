"""Stored games as replays."""

from collections.abc import Iterator

from arena.record.game import Record
from arena.record.identity import game_id
from arena.record.replay import Origin, Replay, replay_json
from arena.report.scope import in_order
from arena.store.games import StoredGame
from arena.store.matches import StoredMatch
from arena.store.store import Store


def origin_of(store: Store, match: StoredMatch) -> Origin:
    settings = store.seasons.numbered(match.season).settings
    rules, penalties = settings.rules, settings.penalties
    renamed = frozenset(at for at, bot in enumerate(match.shown) if bot != match.key.lineup[at])
    return Origin(
        match.tag, match.key.text, match.shown, rules, penalties, match.season, match.voided, renamed
    )


def stored_replay(store: Store, game: StoredGame, *, private: bool = False) -> Replay:
    return _replay(store, game.record, origin_of(store, game.match), private)


def every_replay(store: Store, *, private: bool = False) -> Iterator[Replay]:
    return (_replay(store, record, origin, private) for record, origin in every_record(store))


def every_record(store: Store) -> Iterator[tuple[Record, Origin]]:
    """Those of earlier seasons and of voided matches too, match by match."""
    for match in in_order(store.matches.all()):
        origin = origin_of(store, match)
        for batch in store.games.batches(match):
            for record in batch:
                yield record, origin


def _replay(store: Store, record: Record, origin: Origin, private: bool) -> Replay:
    with store.decoding(f"game {game_id(origin.tag, record.number)}"):
        return replay_json(record, origin, private=private)
