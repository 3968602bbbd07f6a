"""Makes the `Turn` that `Game.turn` returns. Private."""

from copy import copy
from time import perf_counter
from typing import NamedTuple

from arena_sdk.bot import Bot
from arena_sdk.engine import Game, State, log, view_of
from arena_sdk.knowledge.past import Past, Sampled, Written
from arena_sdk.player import Player
from arena_sdk.turn import MOVE_TIME, TIME_BANK, Turn


class Shown(NamedTuple):
    """A seat's latest turn. Copies of a game share it."""

    turn: Turn
    events: int
    """How long the game's log was."""


def turn_of(game: Game) -> Turn:
    s = game._state
    last = game._shown.get(s.seat)
    deadline = perf_counter() + MOVE_TIME
    if last and last.events == len(s.log):
        again = copy(last.turn)
        again._deadline = deadline
        return again
    if last:
        player, untold = _player_after(last.turn), b""
    else:
        player, untold = _first_player(
            s, Written(game._past) if isinstance(game._past, State) else game._past
        )
    news = untold + b"".join(map(log.SIGHT[s.seat], s.log[last.events if last else 0 :]))
    turn = Turn(player, view_of(s, news), TIME_BANK, deadline)
    game._shown = {**game._shown, s.seat: Shown(turn, len(s.log))}
    return turn


def _first_player(s: State, past: Past | None) -> tuple[Player, bytes]:
    """Also returns the events from before the game's log that its first turn must bring."""
    player = Player(Bot, s.seat, len(s.hands), s.rules, 0)
    if past is None:
        return player, b""
    player.past = past
    *player.seen, untold = past.seen(s.seat)
    if s.log and isinstance(past, Sampled) and s.seat == past.sampler.seat:
        player.seen, untold = [*player.seen, untold], b""  # It was shown those at the turn that it sampled.
    player.past_size = sum(map(len, player.seen)) + len(untold)
    return player, untold


def _player_after(turn: Turn) -> Player:
    """A player only ever adds to what it has seen. So of several copies of a game, the first can keep it."""
    if len(turn._player.seen) == turn._told:
        return turn._player
    return turn._player.successor(Bot, turn._told, 0)
