"""The Gymnasium environment, in which the caller has one seat and bots have the others."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np

from arena_sdk.bot import Bot
from arena_sdk.engine import Rules
from arena_sdk.learn.episode import Episode, Observation, action_space, observation_space
from arena_sdk.learn.opponent import Opponent


class UnoEnv(gymnasium.Env[Observation, Any]):
    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012  # Gymnasium's is no ClassVar
    render_mode = "ansi"

    def __init__(self, opponents: Sequence[type[Bot]], rules: Rules, version: int) -> None:
        rules.check_seats(len(opponents) + 1)
        self._opponents = [Opponent(bot) for bot in opponents]
        self._rules = rules
        self._version = version
        self._playing = False
        self.observation_space = observation_space(version)
        self.action_space = action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._deal()
        while not self._playing:  # the game was over before the learner had a choice
            self._deal()
        observation, self._mask = self._episode.observe(self._seat)
        return observation, {"action_mask": self._mask}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._playing:
            raise gymnasium.error.ResetNeeded("No game is in progress. Call reset().")
        info = self._episode.act(action)
        self._play_opponents()
        observation, self._mask = self._episode.observe(self._seat)
        reward = self._episode.reward(self._seat)
        return observation, reward, not self._playing, False, {"action_mask": self._mask, **info}

    def action_masks(self) -> "np.typing.NDArray[np.bool_]":
        """The present mask, under the name that sb3-contrib's MaskablePPO asks for."""
        return self._mask.astype(bool)

    def render(self) -> str:
        return str(self._episode)

    def _deal(self) -> None:
        rng, seats = self.np_random, len(self._opponents) + 1
        self._episode = Episode(self._rules, seats, self._version, rng)
        self._seat, *others = rng.permutation(seats).tolist()
        self._seated = dict(zip(others, self._opponents, strict=True))
        for seat, opponent in self._seated.items():
            opponent.sit(seat, seats, self._rules, int(rng.bit_generator.random_raw()))
        self._play_opponents()

    def _play_opponents(self) -> None:
        table = self._episode.table
        while table.seat is not None and table.seat != self._seat:
            self._seated[table.seat].play(table)
        self._playing = table.seat is not None
        if table.state.places:
            for opponent in self._opponents:
                opponent.end(table)
