"""Unranked games against the ladder's listed bots, and against the entrant's own ranked one."""

import json
import secrets
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from arena.bots.examples import example_bots
from arena.bots.package import Package
from arena.bots.sources import load_package
from arena.config.ladder import LadderConfig
from arena.entries.check import OPPONENT, Check
from arena.execution.block import Block
from arena.host.tasks import Verdict
from arena.record.game import Record
from arena.record.identity import Version, match_tag
from arena.record.replay import Origin, Replay, replay_json
from arena.report.figures import Json, estimate_json
from arena.stats.rates import win_rate
from arena.store.entries import Entry, EntryStatus
from arena.store.store import Store

GAMES = 2000
SECONDS = 4.0
"""Against each opponent. A slow bot plays fewer games."""
MOST_LISTED = 10
_REPLAYS_EACH = 2
_MOST_REPLAY_BYTES = 2**19
_OWN_NAME = "your bot"


class Opponent(NamedTuple):
    name: str
    package: Package


def opponents_for(package: Package, own: Entry | None, store: Store) -> list[Opponent]:
    """Qualifiers are listed too, but they are rivals, whose bots nobody may study."""
    entries = store.entries.all()
    listed = [each for each in entries if each.listed and not each.origin]
    found = [
        Opponent(each.shown, store.entries.package(each.name))
        for each in [each for each in listed if each.status is EntryStatus.ACTIVE][:MOST_LISTED]
    ]
    if own and own.playing and own.version_with(package.digest) != own.playing:
        found.append(Opponent(f"your version {own.playing}", store.entries.package(own.name)))
    return found or [Opponent(OPPONENT, load_package(example_bots()[OPPONENT]))]


def practise(
    package: Package, opponents: Sequence[Opponent], ladder: LadderConfig, play: Callable[[Block], Check]
) -> Verdict:
    """A bot can print all that it saw, so each match has a seed of its own, which is then forgotten."""
    results: list[Json] = []
    replays: dict[str, Replay] = {}
    log, settings = "", ladder.settings
    for opponent in opponents:
        lineup, seed = (package, *[opponent.package] * (settings.seats - 1)), secrets.token_hex(32)
        block = Block(lineup, settings, "docker", seed, "", range(GAMES), ladder.containers, SECONDS)
        played = Check(block, play(block).result, opponent.name)
        log += played.result.output[0]
        if 0 in played.result.given_up and not (results or played.games):
            return Verdict("\n".join(map(str, played.problems())), log=log)
        shown = list(_replays(played))
        results.append(_result(played) | {"replays": [{"id": each["id"], "why": why} for why, each in shown]})
        replays |= {each["id"]: each for _, each in shown}
        if 0 in played.result.given_up:
            break
    return Verdict(log=log, results=results, replays=replays)


def _result(played: Check) -> Json:
    games = played.games
    wins = sum(game.winner == game.seating.index(0) for game in games)
    problems = list(map(str, played.problems()))
    if played.result.given_up.keys() - {0}:
        problems.append(f"The match ended early, since {played.opponent} could not play on.")
    return {
        "opponent": played.opponent,
        "games": len(games),
        "wins": wins,
        **estimate_json("win_rate", win_rate(wins, len(games)), 4),
        "faults": sum(game.seating[fault.seat] == 0 for game in games for fault in game.faults),
        "problems": problems,
    }


def _replays(played: Check) -> Iterator[tuple[str, Replay]]:
    settings = played.block.settings
    names = (Version(_OWN_NAME), *[Version(played.opponent)] * (settings.seats - 1))
    origin = Origin(match_tag(secrets.token_hex()), "", names, settings.rules, settings.penalties)
    chosen: dict[str, list[Record]] = {"fault": [], "loss": []}
    for game in played.games:
        seat = game.seating.index(0)
        if any(fault.seat == seat for fault in game.faults):
            chosen["fault"].append(game)
        elif game.places[seat] > 1:
            chosen["loss"].append(game)
    for why, games in chosen.items():
        for game in games[:_REPLAYS_EACH]:
            replay = replay_json(game.private_to({game.seating.index(0)}), origin, private=True)
            if len(json.dumps(replay)) <= _MOST_REPLAY_BYTES:
                yield why, replay
