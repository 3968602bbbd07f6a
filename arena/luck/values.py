"""The networks that give cards their values. Each was fixed before any game that it measures."""

from functools import cache
from pathlib import Path

from arena.luck.network1 import Network1
from arena.luck.network2 import Network2

NETWORKS = {1: Path(__file__).with_name("values.json"), 2: Path(__file__).with_name("values-2.npz")}
"""By the number that a game records. `verify` needs each released one as it was, so add and never replace."""
NEWEST_NETWORK = max(NETWORKS)


def table_kind(seats: int) -> str:
    return "two seats" if seats == 2 else "more seats"


@cache
def values_for(kind: str, network: int = NEWEST_NETWORK) -> Network1 | Network2:
    """The kind of file tells which design its weights are for."""
    file = NETWORKS[network]
    return (Network1 if file.suffix == ".json" else Network2).read(file, kind)
