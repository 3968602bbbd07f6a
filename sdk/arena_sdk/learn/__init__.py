"""For bots that learn: an encoder, environments, turns from replays, and an adapter for RLCard's agents.

The encoder and `turns` need only the standard library. The environments need the extra `uno-arena[learn]`,
and `vector_env` also needs `fast`.
"""

from arena_sdk.learn.encoder import Encoder
from arena_sdk.learn.environments import aec_env, gym_env, vector_env
from arena_sdk.learn.imitation import turns
from arena_sdk.learn.rlcard_bot import RLCardBot
from arena_sdk.learn.vector.pool import Pool

__all__ = ["Encoder", "Pool", "RLCardBot", "aec_env", "gym_env", "turns", "vector_env"]
