"""Stored games as replays."""

from collections.abc import Iterator

from arena.record.replay import Replay, replay_json
from arena.store.games import StoredGame
from arena.store.store import Store
from arena_sdk.engine.rules import Rules


def stored_replay(store: Store, game: StoredGame, *, private: bool = False) -> Replay:
    return _replay(store, game, store.seasons.numbered(game.match.season).settings.rules, private)


def every_replay(store: Store, *, private: bool = False) -> Iterator[Replay]:
    """Those of earlier seasons and of voided matches too, match by match."""
    for match in store.matches.all():
        rules = store.seasons.numbered(match.season).settings.rules
        for batch in store.games.batches(match):
            for record in batch:
                yield _replay(store, StoredGame(match, record), rules, private)


def _replay(store: Store, game: StoredGame, rules: Rules, private: bool) -> Replay:
    match = game.match
    with store.decoding(f"game {game.id}"):
        replay = replay_json(
            game.record, game_id=game.id, rules=rules, lineup=match.key.lineup, private=private
        )
    events = replay.pop("events")
    return replay | {"season": match.season, "voided": match.voided, "events": events}
