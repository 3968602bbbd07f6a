"""Plays the games that `train.py` learns from, and says how much better than foreseen each action did."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from champion_features import FIRST, SKIP, Array, Choices, levels, total
from champion_network import highest, signals
from numba import njit

from arena_sdk import Rules
from arena_sdk.fast import Batch, random_action
from arena_sdk.learn import Encoder

STYLES = {"itself": 0.4, "random": 0.2, "trusting": 0.1, "doubting": 0.15, "watchful": 0.15}
"""How often all seats but one play in each way. The last three play as the network does, except that they
never challenge, always do, or do unless the player seemed to lack the colour: most bots have such a rule."""
ITSELF, RANDOM, TRUSTING, DOUBTING, WATCHFUL = range(len(STYLES))
LAMBDA = 0.7
PARTS = Encoder(version=2).parts


@dataclass
class Step:
    """One decision in each of many games."""

    games: Array
    seats: Array
    features: Array
    decisions: Array
    starts: Array
    whole_game: Array
    value: Array
    chosen: Array = field(init=False)
    log_chance: Array = field(init=False)
    advantage: Array = field(init=False)

    def log_chances(self, scores: Array) -> Array:
        scores = scores - np.maximum.reduceat(scores, self.starts)[self.decisions]
        logs: Array = scores - np.log(np.add.reduceat(np.exp(scores), self.starts))[self.decisions]
        return logs.clip(-30)


@njit()
def random_actions(states: Array, where: Array) -> Array:
    actions = np.zeros(len(states), np.int64)
    for game in np.flatnonzero(where):
        actions[game] = random_action(states[game])
    return actions


class Tables:
    """Games under one set of rules. In each, one seat is the network's own, and the rest have one style."""

    def __init__(self, games: int, rules: Rules, seats: int, rng: np.random.Generator) -> None:
        self._batch = Batch(games, rules, seats, seed=int(rng.integers(2**62)), version=2)
        self._rules, self._seats, self._rng = rules, seats, rng
        self._own = np.arange(games) % seats
        self._style = rng.choice(len(STYLES), games, p=list(STYLES.values()))
        self._wins, self._games = np.zeros((2, len(STYLES)))

    def input_sizes(self) -> tuple[int, int]:
        batch = self._batch
        choices = Choices(batch.observations, batch.masks, self._rules)
        return len(choices.features), len(self._whole_game(choices, np.arange(len(batch))))

    def take_report(self) -> str:
        rates = self._wins / np.maximum(self._games, 1)
        self._wins[:] = self._games[:] = 0
        return ", ".join(f"{rate:.1%} against {style}" for style, rate in zip(STYLES, rates, strict=True))

    def play(self, count: int, policy: Sequence[Array], critic: Sequence[Array]) -> list[Step]:
        steps, endings = [], []
        for _ in range(count):
            actions, fixed = self._fixed_actions()
            step, choices = self._decide(np.flatnonzero(~fixed), policy, critic)
            actions[step.games] = choices.actions[step.chosen]
            rewards, done = self._batch.step(actions)
            np.add.at(self._games, self._style[done], 1)
            np.add.at(self._wins, self._style[done], rewards[done, self._own[done]] > 0)
            steps.append(step)
            endings.append((rewards, done))
        self._judge(steps, endings)
        return steps

    def _fixed_actions(self) -> tuple[Array, Array]:
        """The actions that follow from a style, and in which games there is one."""
        batch = self._batch
        style = np.where(batch.to_move == self._own, ITSELF, self._style)
        actions = random_actions(batch.states, style == RANDOM)
        answers = np.flatnonzero((style > RANDOM) & (batch.masks[:, FIRST["challenge"]] > 0))
        seen = batch.observations[answers]
        lacked = (
            seen[:, PARTS["lacks"]].reshape(-1, 9, 4)[:, self._seats - 2] * seen[:, PARTS["color_before"]]
        ).any(1)
        doubts = (style[answers] == DOUBTING) | ((style[answers] == WATCHFUL) & ~lacked)
        actions[answers] = np.where(doubts, FIRST["challenge"], FIRST["accept"])
        fixed = style == RANDOM
        fixed[answers] = True
        return actions, fixed

    def _decide(self, games: Array, policy: Sequence[Array], critic: Sequence[Array]) -> tuple[Step, Choices]:
        batch = self._batch
        choices = Choices(batch.observations[games], batch.masks[games], self._rules)
        whole_game = self._whole_game(choices, games)
        value = signals(critic, whole_game)[-1]
        step = Step(
            games,
            batch.to_move[games],
            choices.features,
            choices.decisions,
            choices.starts,
            whole_game,
            value,
        )
        logs = step.log_chances(signals(policy, choices.features)[-1])
        step.chosen = highest(logs + self._rng.gumbel(size=len(logs)), choices.starts)
        step.log_chance = logs[step.chosen]
        return step, choices

    def _whole_game(self, choices: Choices, games: Array) -> Array:
        """For the critic: the features of the last action, which is mostly to draw, and the hidden hands."""
        states, columns = self._batch.states, np.arange(len(games))
        last = np.append(choices.starts[1:], len(choices.actions)) - 1
        seat, direction = self._batch.to_move[games], states["direction"][games]
        own = states["hands"][games, seat].T[:52].reshape(4, 13, -1).any(0)
        rows = [self._style[games] == style for style in range(1, len(STYLES))]
        rows += [seat == self._own[games], states["bluff"][games] & (states["owed"][games] > 0)]
        for place in (1, -1):
            hand = states["hands"][games, (seat + place * direction) % self._seats].T.copy()
            cards = hand[:52].reshape(4, 13, -1)
            lengths, bridges = total(cards, 1), total(cards * (total(cards > 0) > 1), 1)
            by_color = [lengths > 0, total(cards[:, SKIP:], 1)]
            if place == 1:
                by_color += [lengths / 2, cards[:, 12], bridges / 2, total(cards * own, 1) / 2]
                rows += [total(total(cards) * choices.rank[:, last]) > 0, *levels(total(lengths), 0, 1, 2)]
            rows += [*hand[52:], hand[52] + hand[53] > 0]
            rows += [
                *np.array(by_color, np.float32)[:, choices.order[:, last], columns].reshape(-1, len(games))
            ]
        return np.concatenate([choices.features.take(last, axis=1), np.array(rows, np.float32)])

    def _judge(self, steps: Sequence[Step], endings: Sequence[tuple[Array, Array]]) -> None:
        """Generalised advantage estimation, along each seat's own decisions."""
        outlook = np.full((len(self._batch), self._seats), np.nan, np.float32)
        for step, (rewards, done) in zip(reversed(steps), reversed(endings), strict=True):
            outlook[done] = rewards[done]
            # A seat's last decision in an unfinished game teaches nothing.
            step.advantage = np.nan_to_num(outlook[step.games, step.seats] - step.value)
            outlook[step.games, step.seats] = step.value + LAMBDA * step.advantage
