"""Real games for tests, played through the engine in this process."""

import random

from arena.bots.package import Package
from arena.config.settings import Settings
from arena.luck import measure_luck
from arena.luck.values import NEWEST_NETWORK
from arena.record import keys
from arena.record.game import Fault, Note, Record
from arena.record.identity import MatchKey, Version
from arena.record.packing import pack_events, unpack_events
from arena.stats.tally import Tally
from arena.store.spans import Spans
from arena_sdk.engine import Table, new_game
from arena_sdk.engine.moves import CALL, DRAW

SEED = "a seed for tests"
OFFICIAL = Settings()


def play(number, settings=OFFICIAL, key="", *, weak=(), faulty=(), forgetful=False):
    """Bots play a card when they can, and their luck is only noise.

    The positions in `weak` choose any legal move. Those in `faulty` write a note and time out at turn 2.
    """
    seats, rng = settings.seats, random.Random(f"{key} {number}")
    seating = keys.seating(number, seats)
    table = Table(new_game(settings.rules, seats, keys.deck_key(SEED, key, number)), settings.penalties)
    state, faults, notes = table.state, [], []
    while (seat := table.seat) is not None:
        table.view()
        if seating[seat] in faulty and table.asked[seat] == 2:
            notes.append(Note(seat, 2, len(state.log), "let me think"))
            faults.append(
                Fault(seat, "timeout", 2, len(state.log), "no answer in 100ms", "Traceback: asleep")
            )
            table.fault("timeout")
            continue
        legal = sorted(state.legal.codes)
        plays = [move for move in legal if move < DRAW]
        move = rng.choice(legal if seating[seat] in weak else plays or legal)
        table.answer(move | CALL if move < DRAW and not (forgetful and rng.random() < 0.3) else move)
    luck = rng.randint(-3000, 3000)
    return Record(
        number=number,
        seating=seating,
        places=state.places,
        winner=state.winner,
        scores=state.scores,
        turns=state.earlier_turns + state.turns,
        decisions=tuple(table.asked),
        thinking=tuple(asked * 200 for asked in table.asked),
        slowest=(1500,) * seats,
        luck=(luck, -luck, *[0] * (seats - 2)),
        sandbox="docker",
        events=pack_events(state.log),
        faults=tuple(faults),
        notes=tuple(notes),
    )


def games(numbers, settings=OFFICIAL, key="", **habits):
    """With their true luck, so that they pass `verify`."""
    records = [play(number, settings, key, **habits) for number in numbers]
    lucks = measure_luck([unpack_events(record.events) for record in records], settings.rules, settings.seats)
    return [
        record._replace(luck=luck, luck_network=NEWEST_NETWORK)
        for record, luck in zip(records, lucks, strict=True)
    ]


def recount(store, match):
    """The match's numbers and totals, rebuilt from its games."""
    records = [record for batch in store.games.batches(match) for record in batch]
    return Spans().including(record.number for record in records), Tally.of(records, len(match.key.lineup))


def unplayed(number, broken=0):
    """A two-seat game that the bot at position `broken` forfeited before the deal."""
    seating, zeros = keys.seating(number, 2), (0, 0)
    seat = seating.index(broken)
    places = (2, 1) if seat == 0 else (1, 2)
    fault = Fault(seat, "crash", 0, 0, "it did not start")
    figures = (zeros, 0, *[zeros] * 4)
    return Record(
        number, seating, places, 1 - seat, *figures, "docker", pack_events(()), (fault,), played=False
    )


def enter(store, name, source="first"):
    return Version(name, store.entries.submit(name, Package.of({"bot.py": f"# {source}".encode()}))[0])


def fill(store, names, count, settings=OFFICIAL, *, weak=(), faulty=(), stage=0, meeting=0):
    """Stores a match among the latest versions of these bots, entering those that are new."""
    known = {entry.name: Version(entry.name, entry.latest) for entry in store.entries.all()}
    key = MatchKey(tuple(sorted(known.get(name) or enter(store, name) for name in names)), stage, meeting)
    match = store.matches.begin(store.seasons.begin(settings, SEED), key)

    def positions(chosen):
        return [at for at, bot in enumerate(key.lineup) if bot.name in chosen]

    records = games(range(count), settings, key.text, weak=positions(weak), faulty=positions(faulty))
    return store.games.add(match, records)
