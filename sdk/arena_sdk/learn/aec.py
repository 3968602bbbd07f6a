"""The PettingZoo environment, in which the caller moves for every seat."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from arena_sdk.engine import Rules
from arena_sdk.learn.episode import Episode, Mask, Observation, action_space, observation_space
from arena_sdk.learn.layout import ACTION_COUNT


class UnoAECEnv(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    metadata: ClassVar = {"name": "uno_arena_v1", "render_modes": ["ansi"], "is_parallelizable": False}
    render_mode = "ansi"

    def __init__(self, rules: Rules, seats: int, version: int) -> None:
        super().__init__()
        rules.check_seats(seats)
        self._rules = rules
        self._version = version
        self._rng = np.random.default_rng()
        self._seats = {f"player_{seat}": seat for seat in range(seats)}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: action_space() for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_space(version), action_mask=spaces.Box(0, 1, (ACTION_COUNT,), np.int8)
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._episode = Episode(self._rules, len(self._seats), self._version, self._rng)
        while self._episode.table.seat is None:  # a game of forced moves alone has nothing to teach
            self._episode = Episode(self._rules, len(self._seats), self._version, self._rng)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[self._episode.table.seat]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in self.agents}

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        """As PettingZoo's, but a generator is faster."""
        while self.agents and max_iter > 0:
            max_iter -= 1
            yield self.agent_selection

    def observe(self, agent: str) -> dict[str, Observation | Mask]:
        observation, mask = self._episode.observe(self._seats[agent])
        return {"observation": observation, "action_mask": mask}

    def step(self, action: int | None) -> None:
        episode = self._episode
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is still playing, so its action cannot be None")
        self.infos[self.agent_selection] = episode.act(action)
        if episode.table.seat is not None:
            self.agent_selection = self.possible_agents[episode.table.seat]
        else:
            self.rewards = {agent: episode.reward(seat) for agent, seat in self._seats.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def render(self) -> str:
        return str(self._episode)

    def close(self) -> None:
        """PettingZoo wants this of each environment that renders, even with nothing to release."""
