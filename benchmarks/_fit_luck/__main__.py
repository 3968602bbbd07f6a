from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.luck.values import NETWORKS, NEWEST_NETWORK, table_kind
from arena_sdk import Rules
from benchmarks._fit_luck.games import Games, play_games
from benchmarks._fit_luck.learning import Learner, learn

OFFICIAL, PARTY, NO_MATCH = Rules(), Rules.preset("party"), Rules(wild_four="free", draw_when="no_match")


class Plan(NamedTuple):
    tables: dict[tuple[Rules, int], int]
    """The percentage of games under each set of rules and number of seats."""
    games: int
    games_in_batch: int
    hidden_units: tuple[int, ...]
    roles: int
    """For how many of the roles the network values a card."""


PLANS = [
    Plan({(OFFICIAL, 2): 90, (NO_MATCH, 2): 6, (PARTY, 2): 4}, 3_600_000, 500, (160, 96, 64), 1),
    Plan(
        {(OFFICIAL, 3): 20, (OFFICIAL, 4): 43, (NO_MATCH, 4): 5, (PARTY, 3): 2, (PARTY, 5): 2}
        | {(OFFICIAL, 5): 8, (OFFICIAL, 6): 8, (OFFICIAL, 8): 6, (OFFICIAL, 10): 6},
        *(800_000, 200, (160, 96), 4),
    ),
]
DEAL_HIDDEN_UNITS = (32,)
LEARNING_RATE = 0.004
REMEMBERED_BATCHES = 300
"""After each new batch it learns from one of these again, since playing games costs as much as learning."""
REPORTS = 20


def fit(plan: Plan) -> dict[str, NDArray[np.int16]]:
    """The layers, by their names in the file."""
    rng, tables = np.random.default_rng(0), list(plan.tables)

    def new_batch() -> Games:
        table = rng.choice(len(tables), p=np.array(list(plan.tables.values())) / 100)
        return play_games(plan.games_in_batch, *tables[table], rng)

    remembered = [new_batch()]
    deal = Learner(remembered[0].deal.draws, DEAL_HIDDEN_UNITS, 1, rng)
    play = Learner(remembered[0].play.draws, plan.hidden_units, plan.roles, rng)
    kind, steps, left = table_kind(tables[0][1]), plan.games // plan.games_in_batch, []
    for step in range(1, steps + 1):
        rate = LEARNING_RATE * min(step / 20, 1, 1.2 * (1 - step / steps))
        remembered = [*remembered[-REMEMBERED_BATCHES:], new_batch()]
        left.append(learn(deal, play, remembered[-1], rate))
        learn(deal, play, remembered[rng.integers(len(remembered))], rate)
        if len(left) >= steps / REPORTS:
            print(
                f"{kind}, {step * plan.games_in_batch:,} games: {np.mean(left):.1%} of the variance is left"
            )
            left = []
    return {
        f"{kind}, {stage}, {depth}": layer
        for stage, learner in (("deal", deal), ("play", play))
        for depth, layer in enumerate(learner.whole_numbers())
    }


def main() -> None:
    file = NETWORKS[NEWEST_NETWORK].with_name(f"values-{NEWEST_NETWORK + 1}.npz")
    layers: dict[str, Any] = {name: layer for plan in PLANS for name, layer in fit(plan).items()}
    np.savez_compressed(file, **layers)
    print(f"Add {file} to NETWORKS. Stored games need the earlier ones as they are.")


if __name__ == "__main__":
    main()
