"""The environment that a bot gets, which holds nothing of the host's."""

import json
import math

from arena.config.parameters import Parameters
from arena.config.settings import Limits
from arena_sdk.parameters import ALL_PARAMETERS

SCRATCH_BYTES = 64 * 2**20
PARAMETER_PREFIX = "ARENA_PARAM_"

_THREAD_COUNTS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "RAYON_NUM_THREADS",
    "TOKIO_WORKER_THREADS",
    "GOMAXPROCS",
)
_FEWEST_GRPC_THREADS, _MOST_GRPC_THREADS = 4, 16


def spare_threads(cores: int) -> int:
    """What is added to `processes`, so that a bot has as many left for itself on any machine.

    gRPC's library starts a thread for each core of the machine, within bounds, and has no setting for that.
    """
    return max(0, min(cores, _MOST_GRPC_THREADS) - _FEWEST_GRPC_THREADS)


def bot_environment(limits: Limits, socket: str, scratch: str, parameters: Parameters) -> dict[str, str]:
    return {
        **{PARAMETER_PREFIX + name.upper(): value for name, value in parameters.items()},
        **({ALL_PARAMETERS: json.dumps(dict(parameters), ensure_ascii=False)} if parameters else {}),
        "ARENA_REFEREE": f"unix://{socket}",
        "HOME": scratch,
        "TMPDIR": scratch,
        "LANG": "C.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONUNBUFFERED": "1",
        "PYTHONHASHSEED": "0",  # The order of a set must not change a game.
        "GRPC_ENABLE_FORK_SUPPORT": "0",
        "GRPC_VERBOSITY": "ERROR",
        **dict.fromkeys(_THREAD_COUNTS, str(math.ceil(limits.cpus))),
    }
