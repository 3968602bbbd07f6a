"""A compiled simulator of one round, for search and for training. It needs the extra `uno-arena[fast]`.

It follows the engine rule for rule: an action goes `flow` -> `effects` -> `rounds`, each changing a `State`,
until `choices` asks the next question. Importing it compiles it.
"""

try:
    import numba  # noqa: F401  # First, since a bot that lacks it lacks numpy too.
except ImportError as error:
    raise type(error)(
        f"{error}. The simulator needs Numba. For a bot, write numba in its requirements.txt. "
        "On your own machine, install the fast extra: in the checkout, pip install '.[fast]'",
        name=error.name,
    ) from error

from arena_sdk.fast.batch import Batch
from arena_sdk.fast.choices import legal
from arena_sdk.fast.flow import step
from arena_sdk.fast.random_play import playout, playouts, random_action
from arena_sdk.fast.rounds import deal
from arena_sdk.fast.sampling import samples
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
    "samples",
    "step",
]
