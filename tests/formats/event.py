"""A ladder whose games are not played but made up: the bot with the lower number is the stronger."""

from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from arena.config.bots import ListedBot
from arena.config.ladder import LadderConfig
from arena.config.settings import Settings
from arena.config.stages import Stage
from arena.formats.plan import plan_ladder
from arena.formats.types import Entrant
from arena.stats.tally import Tally

NOW = datetime(2031, 1, 1, tzinfo=UTC)


def gauntlet(*opponents, games=1000):
    return Stage("gauntlet", games, against=tuple(ListedBot(name, name) for name in opponents))


def by_strength(key, number):
    """Of every 1 + 2 + ... + n games, the strongest of n bots wins n, the next n - 1, and so on."""
    order = sorted(range(len(key.lineup)), key=lambda at: int(key.lineup[at].name))
    winners = [at for behind, at in enumerate(order) for _ in range(len(order) - behind)]
    return winners[number % len(winners)]


def by_chance(key, number):
    return Random(f"{key} {number}").randrange(len(key.lineup))


def in_turn(key, number):
    return number % len(key.lineup)


def won(*wins):
    """The totals of a match with these wins, by position in the line-up."""
    places = [[2 - (at == winner) for at in range(len(wins))] for winner in range(len(wins))]
    return Tally.of_places(places, times=wins)


class Event:
    """Bots are named 1, 2, 3, ... and seeded so. `winner` decides each game from its key and number."""

    def __init__(self, count, *stages, seats=2, teams=None, winner=by_strength, **ladder):
        self.ladder = LadderConfig(Path(), settings=Settings(seats=seats), stages=stages, **ladder)
        self.entrants = [Entrant(str(bot), 1, (teams or {}).get(bot)) for bot in range(1, count + 1)]
        self.results = {}
        self.memory = ""
        self.now = NOW
        self._winner = winner

    def plan(self):
        """Only what a store would keep passes from one plan to the next, so each is a resume."""
        plan = plan_ladder(self.ladder, self.entrants, self.results, self.memory, self.now)
        self.memory = plan.memory
        return plan

    def play(self, match, at_most=None):
        before = self.results.get(match.key) or Tally.empty(len(match.key.lineup))
        numbers = range(before.finished, match.games)[:at_most]
        wins = Counter(self._winner(match.key, number) for number in numbers)
        self.results[match.key] = before + won(*(wins[at] for at in range(before.seats)))

    def play_round(self):
        matches = self.plan().matches
        for match in matches:
            self.play(match)
        return matches

    def finish(self):
        while self.play_round():
            pass
        return self.plan()

    def withdraw(self, name):
        self.entrants = [bot for bot in self.entrants if bot.name != name]

    def enter(self, name, version=1, **details):
        """A new bot, or a change to one that keeps its seed."""
        entrants = {bot.name: bot for bot in self.entrants} | {name: Entrant(name, version, **details)}
        self.entrants = list(entrants.values())

    def games(self):
        played = Counter()
        for key, tally in self.results.items():
            played.update(dict.fromkeys(key.lineup, tally.finished))
        return played


def numbers(bots):
    return [int(bot.name) for bot in bots]


def tables(matches):
    return sorted(sorted(numbers(match.key.lineup)) for match in matches)


def order(plan):
    return numbers(place.bot for place in plan.ranking)
