"""What a later referee may add is passed over: a bot sees the game as if it were not there."""

from random import Random

import pytest

from arena_sdk import Bot, Move, Rules
from arena_sdk.engine import Penalties, Table, log, new_game, read_events
from arena_sdk.learn import Encoder
from arena_sdk.open_tables import OpenTables
from arena_sdk.wire import arena_pb2 as pb
from arena_sdk.wire.codec import Terms, write_terms, write_turn

RULES = Rules.preset("party")
NEW_EVENT = bytes([200, 1, 255, 255])
NEW_MOVE = bytes([99, 255])
DRAW = Move.parse("draw").code


def opened(bot_class):
    tables = OpenTables(bot_class)
    opening = pb.Opening(table=1, seat=0, terms=write_terms(Terms(2, RULES, 1.0, 1.0)))
    assert not list(tables.handle(pb.RefereeMessage(openings=[opening])))
    return tables


def answer_to(turn, tables):
    (reply,) = tables.handle(pb.RefereeMessage(turns=[turn]))
    (answer,) = reply.answers
    assert not answer.problem
    return answer.move & 0x7FFF


def around_each(packed, size, extra):
    return extra + b"".join(packed[at : at + size] + extra for at in range(0, len(packed), size))


def all_that_a_bot_sees(event=b"", move=b""):
    seen, encoder = [], Encoder(version=1)

    class Reader(Bot):
        def play(self, turn):
            seen.append((turn.legal, turn.plays, turn.default, turn.events, turn.history, repr(turn)))
            seen.append((turn.known, turn.unseen, turn.lacks, turn.discards, turn.sample(Random(1)).hands))
            seen.append((encoder.observation(turn), encoder.mask(turn)))
            return turn.legal[0]

        def on_end(self, result):
            seen.append(result)

    tables, table = opened(Reader), Table(new_game(RULES, 2, b"key"), Penalties())
    while table.seat is not None:
        turn = pb.Turn()
        write_turn(turn, 1, table.view())
        first = int.from_bytes(turn.legal[:2])
        turn.events, turn.legal = around_each(turn.events, 4, event), around_each(turn.legal, 2, move)
        assert not table.answer((answer_to(turn, tables) if table.seat == 0 else first) | 0x8000)
    result = pb.Result(table=1, events=around_each(table.news(0), 4, event), places=table.state.places)
    list(tables.handle(pb.RefereeMessage(results=[result])))
    return seen


@pytest.mark.parametrize("added", [{"event": NEW_EVENT}, {"move": NEW_MOVE}], ids=["event", "verb"])
def test_a_new_event_or_verb_changes_nothing_that_a_bot_sees(added):
    plain = all_that_a_bot_sees()
    assert len(plain) > 20
    assert all_that_a_bot_sees(**added) == plain


class Historian(Bot):
    def play(self, turn):
        assert (turn.decision, [event.kind for event in turn.history]) == ("turn", ["reverse"])
        return turn.default


class BatchHistorian(Historian):
    def play_many(self, turns):
        return [self.play(turn) for turn in turns]


@pytest.mark.parametrize("bot_class", [Historian, BatchHistorian])
@pytest.mark.parametrize(
    ("decision", "legal"), [(1, bytes([98, 0]) + NEW_MOVE), (77, bytes([1, 1, 7, 0]))], ids=["moves", "kind"]
)
def test_a_decision_that_a_bot_cannot_know_gets_the_last_legal_move(bot_class, decision, legal):
    tables = opened(bot_class)
    strange = pb.Turn(table=1, decision=decision, legal=legal, events=bytes([log.REVERSE, 0, 0, 0]))
    assert answer_to(strange, tables) == int.from_bytes(legal[-2:])
    assert answer_to(pb.Turn(table=1, decision=1, legal=DRAW.to_bytes(2)), tables) == DRAW


def test_such_a_decision_is_replayed_in_silence(capsys):
    tables = opened(Historian)
    strange = pb.Turn(table=1, decision=1, legal=NEW_MOVE, events=bytes([log.REVERSE, 0, 0, 0]))
    list(tables.handle(pb.RefereeMessage(replays=[strange])))
    assert answer_to(pb.Turn(table=1, decision=1, legal=DRAW.to_bytes(2)), tables) == DRAW
    assert capsys.readouterr().out == ""


def test_a_new_kind_of_fault_or_of_forced_draw_is_still_one():
    fault, draw = read_events([log.event(log.FAULT, 1, 9), log.event(log.TAKE, 1, 0, 9)])
    assert (fault.fault, draw.reason) == ("other", "other")
