"""The environment behind Stable-Baselines3's own interface for vectors."""

from typing import TYPE_CHECKING, Any

import numpy as np
from stable_baselines3.common.vec_env import VecEnv

if TYPE_CHECKING:
    from arena_sdk.learn.vector.environment import UnoVectorEnv


class UnoVecEnv(VecEnv):  # type: ignore[misc]  # sb3 is not installed for type checks
    def __init__(self, env: "UnoVectorEnv") -> None:
        """`env` must reset a game in the step that ends it."""
        self._env = env
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> Any:
        observations, _ = self._env.reset(seed=self._seeds[0])
        self._reset_seeds()
        return observations

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, Any, Any, list[dict[str, Any]]]:
        observations, rewards, ended, _, info = self._env.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for ours, theirs in (("final_obs", "terminal_observation"), ("illegal", "illegal")):
            for game in np.flatnonzero(info.get(f"_{ours}", ())):
                infos[game][theirs] = info[ours][game]
        return observations, rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self._env.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self._env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self._env, attr_name, value)

    def env_method(
        self, method_name: str, *arguments: Any, indices: Any = None, **keywords: Any
    ) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"the games of a vector_env have action_masks, but no method {method_name}")
        masks = self._env.action_masks()
        return [masks[game] for game in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
