"""A compiled simulator of one round, for search and for training. It needs the extra `uno-arena[fast]`.

It follows the engine rule for rule: an action goes `flow` -> `effects` -> `rounds`, each changing a `State`,
until `choices` asks the next question. Importing it compiles it.
"""

from arena_sdk.fast.batch import Batch
from arena_sdk.fast.choices import legal
from arena_sdk.fast.flow import step
from arena_sdk.fast.random_play import playout, playouts, random_action
from arena_sdk.fast.rounds import deal
from arena_sdk.fast.starts import copies, deals
from arena_sdk.fast.state import State, below, copy

__all__ = [
    "Batch",
    "State",
    "below",
    "copies",
    "copy",
    "deal",
    "deals",
    "legal",
    "playout",
    "playouts",
    "random_action",
    "step",
]
