"""A bot's open tables: the referee's messages become calls of the bot, and its moves answers. Private."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from arena_sdk.bot import Bot
from arena_sdk.engine import CALL, DECISIONS
from arena_sdk.engine.moves import UnknownDecision
from arena_sdk.loading import hidden_file
from arena_sdk.player import NotAMove, Player, answers_in_batches, play_many
from arena_sdk.stopwatch import Stopwatch
from arena_sdk.turn import Turn
from arena_sdk.wire import arena_pb2 as pb
from arena_sdk.wire.codec import MAX_MESSAGE, MAX_PROBLEM, MICROSECONDS, Terms, read_terms

_SEND_EVERY = 0.01


class _Seat(Player):
    __slots__ = ("move_time", "started", "time_bank")

    def __init__(self, bot_class: type[Bot], opening: pb.Opening, terms: Terms) -> None:
        super().__init__(bot_class, opening.seat, terms.seats, terms.rules, opening.seed)
        self.move_time = terms.move_time
        self.time_bank = terms.time_bank
        self.started = False

    def turn(self, asked: pb.Turn, watch: Stopwatch, clocks: float = 0.0) -> Turn:
        """The bot is set up at its first turn, so that the time and any exception fall to its own game.

        `clocks` are the seconds of the other turns that are answered together with it.
        """
        if asked.decision not in DECISIONS:
            raise UnknownDecision
        bank = self.time_bank - asked.bank_used_us / MICROSECONDS
        turn = Turn(self, asked, bank, self.move_time + clocks, watch.charged)
        if not self.started:
            self.start()
            self.started = True
        return turn

    def pass_over(self, asked: pb.Turn) -> int:
        """The answer to a turn that the bot is not shown: the last legal move, which is any passive one."""
        self.seen.append(asked.events)
        return int.from_bytes(asked.legal[-2:]) | CALL


class OpenTables:
    def __init__(self, bot_class: type[Bot]) -> None:
        self._bot_class = bot_class
        self._seats: dict[int, _Seat] = {}
        self._stopwatch = Stopwatch()
        self.in_batches = answers_in_batches(bot_class)

    def handle(self, message: pb.RefereeMessage) -> Iterator[pb.BotMessage]:
        """The replies to one message, each as soon as it should be sent."""
        self._stopwatch.restart()
        for opening in message.openings:
            terms = read_terms(opening.terms)
            self._seats[opening.table] = _Seat(self._bot_class, opening, terms)
            self._stopwatch.cpus = terms.cpus
        for earlier in message.replays:
            self._replay(earlier)
        results = list(reversed(message.results))
        timed = results and not self.in_batches and self._bot_class.on_end is not Bot.on_end
        first_turns = sum(not self._seats[asked.table].started for asked in message.turns) if timed else 0
        while len(results) > first_turns:
            self._end(results.pop())
        if self.in_batches and message.turns:
            yield from self._answer_together(message.turns)
        elif message.turns:
            yield from self._answer_each(message.turns, results)
        if message.sync:
            yield pb.BotMessage(synced=True)

    def _answer_each(self, turns: Sequence[pb.Turn], results: list[pb.Result]) -> Iterator[pb.BotMessage]:
        """Each game's first turn pays for one of `results`, so that no turn has several `on_end`."""
        reply = pb.BotMessage()
        watch = self._stopwatch
        for asked in turns:
            seat = self._seats[asked.table]
            if results and not seat.started:
                self._end(results.pop())
            answer = reply.answers.add()
            answer.turn = asked.id
            wordy = False
            try:
                answer.move = seat.code_of(seat.bot.play(seat.turn(asked, watch)))
            except UnknownDecision:
                answer.move = seat.pass_over(asked)
            except Exception as error:
                _report(answer, error)
                wordy = True
            answer.thinking_us = watch.lap()
            if seat.bot._arena_notes:
                answer.notes.extend(map(sendable, seat.take_notes()))
                wordy = True
            if watch.lap_started - watch.started > _SEND_EVERY or (wordy and _is_full(reply)):
                yield reply
                reply = pb.BotMessage()
                watch.restart()
        if reply.answers:
            yield reply

    def _answer_together(self, turns: Sequence[pb.Turn]) -> Iterator[pb.BotMessage]:
        seats = [self._seats[asked.table] for asked in turns]
        answers = [pb.Answer(turn=asked.id) for asked in turns]
        others_clocks = sum(seat.move_time for seat in seats[1:])
        ready = []
        for seat, asked, answer in zip(seats, turns, answers, strict=True):
            try:
                ready.append((seat, seat.turn(asked, self._stopwatch, others_clocks), answer))
            except UnknownDecision:
                answer.move = seat.pass_over(asked)
            except Exception as error:
                _report(answer, error)
        if ready:
            _play_many(ready)
        reply = pb.BotMessage()
        for seat, answer in zip(seats, answers, strict=True):
            answer.notes.extend(map(sendable, seat.take_notes()))
            reply.answers.append(answer)
            if answer is answers[-1] or ((answer.notes or answer.problem) and _is_full(reply)):
                yield reply
                reply = pb.BotMessage()

    def _replay(self, earlier: pb.Turn) -> None:
        seat = self._seats[earlier.table]

        def play() -> None:
            try:
                seat.bot.play(seat.turn(earlier, self._stopwatch))
            except UnknownDecision:
                seat.pass_over(earlier)

        if earlier.legal:
            self._stopwatch.restart()
            _log_exceptions(play)
            seat.take_notes()
        else:
            seat.seen.append(earlier.events)

    def _end(self, result: pb.Result) -> None:
        seat = self._seats.pop(result.table)
        if self._bot_class.on_end is not Bot.on_end:
            if not seat.started:
                _log_exceptions(seat.start)
            _log_exceptions(lambda: seat.end(result.events, result.places, result.scores))


def _play_many(ready: Sequence[tuple[_Seat, Turn, pb.Answer]]) -> None:
    try:
        moves = play_many([turn for _, turn, _ in ready])
    except Exception as error:
        if len(ready) == 1:
            _report(ready[0][2], error)
        else:  # so that the exception costs only the game that causes it
            for one in ready:
                _play_many([one])
        return
    for (seat, _, answer), move in zip(ready, moves, strict=True):
        try:
            answer.move = seat.code_of(move)
        except NotAMove as error:
            _report(answer, error)


def _log_exceptions(call: Callable[[], object]) -> None:
    """Run bot code whose failure costs no game, and log its traceback."""
    try:
        call()
    except Exception as error:
        print(own_traceback(error), flush=True)


def _report(answer: pb.Answer, error: Exception) -> None:
    answer.crashed = not isinstance(error, NotAMove)
    answer.problem = sendable(own_traceback(error) if answer.crashed else str(error))[-MAX_PROBLEM:]


def own_traceback(error: BaseException) -> str:
    """The traceback from where the bot's own code begins."""
    frames = error.__traceback__
    ours = (str(Path(__file__).parent), "<frozen")
    while frames and frames.tb_frame.f_code.co_filename.startswith(ours):
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames))
    if hidden := hidden_file(error):
        text += f"Python imported another module with the same name as your {hidden}. Rename the file."
    return text.rstrip()


def sendable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _is_full(reply: pb.BotMessage) -> bool:
    return reply.ByteSize() > MAX_MESSAGE // 4
