"""The Gymnasium vector environment, in which the caller has one seat in each of many games."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from arena_sdk.engine import Penalties, Rules
from arena_sdk.learn.episode import Observation, action_space, observation_space
from arena_sdk.learn.layout import ACTIONS
from arena_sdk.learn.vector.actions import checked_actions, is_legal, passive_actions
from arena_sdk.learn.vector.games import Games
from arena_sdk.learn.vector.pool import Pool

Flags = NDArray[np.bool_]
Info = dict[str, Any]

_MODES = _NEXT_STEP, _SAME_STEP, _DISABLED = "NextStep", "SameStep", "Disabled"
"""The values of Gymnasium's `AutoresetMode`, which came with its release 1.1."""
_STRIKES = Penalties().strikes


class UnoVectorEnv(VectorEnv[Observation, Any, Any]):
    def __init__(
        self, num_envs: int, pools: Sequence[Pool], rules: Rules, version: int, autoreset_mode: Enum | str
    ) -> None:
        self._mode = getattr(autoreset_mode, "value", autoreset_mode)
        if self._mode not in _MODES:
            raise ValueError(f"autoreset_mode must be one of {', '.join(_MODES)}, not {autoreset_mode!r}")
        self._settings = num_envs, pools, rules, version
        self._games = Games(*self._settings)
        self._strikes = np.zeros(num_envs, np.int64)
        self._over = np.ones(num_envs, bool)
        self._ready = False
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": getattr(gymnasium.vector, "AutoresetMode", str)(self._mode)}
        self.single_observation_space, self.single_action_space = observation_space(version), action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """`options={"reset_mask": flags}` resets only those games."""
        super().reset(seed=seed)
        chosen = np.ones(self.num_envs, bool)
        if options and "reset_mask" in options:
            self._check_ready()
            chosen = np.array(options["reset_mask"])
            if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
                raise ValueError(f"reset_mask must be an array of {self.num_envs} booleans")
        self._over &= ~chosen
        self._strikes[chosen] = 0
        self._ready = False  # An opponent may raise, and leave games in which it is still to move.
        self._games.restart(chosen, self.np_random)
        self._ready = True
        return self._observe({})

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        self._check_ready()
        if self._mode == _DISABLED and self._over.any():
            raise gymnasium.error.ResetNeeded(
                f"Game {self._over.argmax()} is over. Call reset(options={{'reset_mask': terminated}})."
            )
        actions = checked_actions(actions, self.num_envs, "the actions")
        info = self._replace_illegal(actions)
        self._ready = False
        rewards, ended = self._games.play(
            actions,
            self._over,
            self._strikes >= _STRIKES,
            self.np_random,
            deal_again=self._mode == _SAME_STEP,
        )
        self._ready = True
        self._strikes[ended] = 0
        if self._mode != _SAME_STEP:
            self._over = ended.copy()
        elif ended.any():
            info |= self._finals(ended)
        observations, info = self._observe(info)
        return observations, rewards, ended, np.zeros_like(ended), info

    def action_masks(self) -> Flags:
        """A row for each game. A finished game allows only `pass`, since an empty row breaks a softmax."""
        self._check_ready()
        masks = self._games.masks.copy()
        masks[self._over] = False
        masks[self._over, ACTIONS["pass"].start] = True
        return masks

    def to_sb3(self) -> Any:
        """A Stable-Baselines3 `VecEnv` with the same settings and pools, and games of its own."""
        try:
            from stable_baselines3.common.vec_env import VecMonitor

            from arena_sdk.learn.vector.sb3 import UnoVecEnv
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(
                f"{error}. to_sb3() needs it: pip install sb3-contrib", name=error.name
            ) from error
        return VecMonitor(UnoVecEnv(UnoVectorEnv(*self._settings, _SAME_STEP)))

    def _check_ready(self) -> None:
        if not self._ready:
            raise gymnasium.error.ResetNeeded("No games are in progress. Call reset().")

    def _replace_illegal(self, actions: NDArray[np.int64]) -> Info:
        masks = self._games.masks
        illegal = ~(is_legal(actions, masks) | self._over)
        if not illegal.any():
            return {}
        reasons = np.full(self.num_envs, None, object)
        reasons[illegal] = [f"action {action} is not in the mask" for action in actions[illegal]]
        actions[illegal] = passive_actions(masks[illegal])
        self._strikes += illegal
        return {"illegal": reasons, "_illegal": illegal}

    def _observe(self, info: Info) -> tuple[Observation, Info]:
        observations = self._games.observations.copy()
        observations[self._over] = 0
        masks = self.action_masks().view(np.int8)
        return observations, {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool), **info}

    def _finals(self, ended: Flags) -> Info:
        finals = np.full(self.num_envs, None, object)
        for game in ended.nonzero()[0]:
            finals[game] = np.zeros_like(self._games.observations[game])
        return {
            "final_obs": finals,
            "_final_obs": ended.copy(),
            "final_info": {},
            "_final_info": ended.copy(),
        }
