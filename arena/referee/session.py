"""One running bot, from its start to its end: what it has been asked, and how long it has taken."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from enum import Enum, auto
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from google.protobuf.message import DecodeError

from arena.config.parameters import Parameters
from arena.config.settings import Limits
from arena.config.units import show_duration
from arena.errors import MachineError
from arena.referee.clock import Meter, tick_for, time_to_count
from arena.referee.splitting import LARGEST, split
from arena.referee.table_limit import TableLimit
from arena.referee.transport.connection import Connection
from arena.referee.transport.grpc_stream import Breach, Closed
from arena.referee.transport.status import Status
from arena.sandbox.blame import Reason, ending
from arena.sandbox.exit_reasons import thrashed
from arena.sandbox.interface import Launcher
from arena.sandbox.thrashing import ThrashWatch
from arena.system.sockets import Poll
from arena_sdk.bot import MAX_NOTE_LENGTH, MAX_NOTES
from arena_sdk.wire import arena_pb2 as pb
from arena_sdk.wire.codec import MAX_MESSAGE, MAX_PROBLEM, PROTOCOL_VERSION

_PLAIN_ANSWER_BYTES = 64
_BYTES_A_TURN = 2**16
_MAX_ALLOWANCE = 2**25
_EXIT_SECONDS = 2.0
"""How long a bot that has closed its stream may take to exit, so that the cause can be named."""
_EXIT_POLL_SECONDS = 0.1
_STATUS_SECONDS = 0.03
"""How long every bot has to read its stream's status before it is killed."""
_GOOD_END_SECONDS = 0.5
"""How much longer a bot has if that status is OK."""
_STATUSES = {
    Reason.HUNG: Status.DEADLINE_EXCEEDED,
    Reason.NEVER_CONNECTED: Status.DEADLINE_EXCEEDED,
    Reason.OUT_OF_MEMORY: Status.RESOURCE_EXHAUSTED,
}
_MAX_TIMEOUTS = 20
"""After this many timeouts of silence, a bot has hung, even if it seems to have had no CPU."""


class Awaited(Enum):
    HELLO = auto()
    SYNC = auto()
    ANSWERS = auto()


class Loss(NamedTuple):
    kind: str
    """The fault, if the bot is blamed: `timeout` or `crash`."""
    cause: str
    """It completes "The bot ..."."""
    reason: Reason


class Session:
    """A message is sent only when the last one has been dealt with, so `awaited` says all that is open."""

    def __init__(
        self,
        launcher: Launcher,
        folder: Path,
        limits: Limits,
        clocked: bool = True,
        parameters: Parameters | None = None,
    ) -> None:
        """Starts the bot, with its socket in a new folder inside `folder`."""
        self.launcher = launcher
        self.clocked = clocked
        self.tick = tick_for(limits.move_time)
        self.awaited: Awaited | None = Awaited.HELLO
        self.loss: Loss | None = None
        self.greeted = False
        self.in_batches = False
        self.parameters = parameters or {}
        self.defaults: Parameters = {}
        """The bot's own values for them, if it tells."""
        self.changeable: frozenset[str] = frozenset()
        self.refusal = ""
        """Why the bot cannot use them, in its own words."""
        self.last_table = 0
        self.next_turn = 1
        self.answers: list[pb.Answer | None] = []
        """To the latest turns, in their order. None for one that was skipped."""
        self.claims: list[int] = []
        """The microseconds of thinking that each of those answers claims."""
        self.table_limit = TableLimit()
        self._first_turn = 1
        self._status = Status.OK
        self._folder = Path(tempfile.mkdtemp(prefix="", dir=folder))
        self._folder.chmod(0o755)
        self.connection = Connection(self._folder / "referee.sock")
        try:
            self.sandbox = launcher.start(self._folder / "referee.sock", parameters)
        except BaseException:
            self._close()
            raise
        self.meter = Meter(self.sandbox.usage, limits.cpus, self.tick / 2)
        self._silence = Meter(self.sandbox.usage, limits.cpus, 0.1)
        self._memory = ThrashWatch(self.sandbox.paging, limits.memory)
        self._limits = limits
        self._timeout = limits.start_time
        self._last_look = self._last_exit_poll = perf_counter()

    def send(self, message: pb.RefereeMessage, timeout: float) -> None:
        """Its turns are numbered from `next_turn`. The bot is hung once silent for `timeout` seconds."""
        turns = len(message.turns)
        self.awaited = Awaited.ANSWERS if turns else Awaited.SYNC
        self.answers, self.claims = [], []
        self._first_turn = self.next_turn
        self.next_turn += turns
        self._timeout = timeout
        self.meter.restart()
        self._silence.restart()
        self.connection.allowance = min(2 * MAX_MESSAGE + turns * _BYTES_A_TURN, _MAX_ALLOWANCE)
        serialized = message.SerializeToString()
        try:
            self.connection.send((serialized,) if len(serialized) <= LARGEST else split(message))
        except (Breach, Closed) as error:
            self._break(error)
        self._last_look = perf_counter()

    def change(self, parameters: Parameters, timeout: float) -> bool:
        """Send other values for the same names. Returns False, and sends nothing, if that needs a restart."""
        changed = {name: value for name, value in parameters.items() if value != self.parameters[name]}
        if not changed.keys() <= self.changeable:
            return False
        self.parameters = parameters
        new = [pb.Parameter(name=name, value=value) for name, value in changed.items()]
        self.send(pb.RefereeMessage(sync=True, parameters=new), timeout)
        return True

    def look(self, ready: dict[int, int], began: float, ended: float) -> None:
        """Handle what a poll from `began` to `ended` found."""
        awaited, exhausted = self.awaited, False
        try:
            messages = self.connection.serve(ready)
            if awaited:
                seconds = time_to_count(self.tick, self._last_look, began, ended, messages is not None)
                self._last_look = ended
                self.meter.add(seconds)
                self._silence.add(seconds)
                exhausted = self._memory.add(seconds)
            for message in messages or ():
                self._take(pb.BotMessage.FromString(message), len(message))
        except (Breach, Closed) as error:
            self._break(error)
        except DecodeError:
            self._break(Breach("sent a message that is not a BotMessage"))
        if not self.loss and (exhausted or (awaited and self._answered_late() and self._memory.thrashing())):
            self._lose(Reason.OUT_OF_MEMORY, thrashed(self._limits))
        if self.awaited and self._silence.counted > self._timeout and self.clocked:
            self._check_for_hang()
        if (
            self.awaited
            and not self.connection.connected
            and ended > self._last_exit_poll + _EXIT_POLL_SECONDS
        ):
            self._last_exit_poll = ended
            if end := self.sandbox.exit_cause():
                self._lose(*end)
        if awaited and self.loss and self.loss.reason is Reason.OUT_OF_MEMORY:
            self.answers, self.claims = [], []  # Lack of memory made them slow, so they are asked again.
        if not self.awaited:
            self.connection.idle = True

    def stop(self) -> None:
        with ExitStack() as afterwards:
            afterwards.callback(self._close)
            afterwards.callback(self.sandbox.stop)
            self._end_stream()

    def _end_stream(self) -> None:
        """A client hangs up once it has the status, so the wait is usually a millisecond or two."""
        if self.loss:
            self.connection.end(self._status, f"The bot {self.loss.cause}.")
        elif self.awaited:
            self.connection.end(Status.ABORTED, "The referee stopped before the bot had answered.")
        else:
            self.connection.end(Status.OK)
        if not self.connection.await_hang_up(_STATUS_SECONDS) and not self.loss and not self.awaited:
            with suppress(MachineError):
                self.sandbox.resume()  # An idle bot may have been paused.
                self.connection.await_hang_up(_GOOD_END_SECONDS)

    def _take(self, message: pb.BotMessage, size: int) -> None:
        if self.parameters and message.refusal:
            self.refusal = message.refusal[:MAX_PROBLEM]
        if not self.greeted:
            self._greet(message)
        elif message.answers:
            self._take_answers(message.answers, bulky=size > _PLAIN_ANSWER_BYTES * len(message.answers))
        if message.synced and self.awaited is Awaited.SYNC:
            self.awaited = None

    def _greet(self, message: pb.BotMessage) -> None:
        if not message.HasField("hello") or message.answers:
            raise Breach("did not begin with a hello", Status.INVALID_ARGUMENT)
        if (version := message.hello.protocol_version) != PROTOCOL_VERSION:
            text = f"uses protocol version {version}, but the referee uses {PROTOCOL_VERSION}"
            raise Breach(text, Status.UNIMPLEMENTED)
        self.greeted = True
        self.in_batches = message.hello.answers_in_batches
        told = (each for each in message.hello.defaults if each.name in self.parameters)
        self.defaults = {each.name: each.value[:MAX_PROBLEM] for each in told}
        self.changeable = frozenset(self.parameters).intersection(message.hello.changeable)
        self.awaited = None

    def _take_answers(self, answers: Sequence[pb.Answer], bulky: bool) -> None:
        taken, claims = self.answers, self.claims
        due, end = self._first_turn + len(taken), self.next_turn
        for answer in answers:
            turn = answer.turn
            if not due <= turn < end:
                raise Breach(f"answered turn {turn}, which was not open", Status.INVALID_ARGUMENT)
            if turn > due:
                taken += [None] * (turn - due)
                claims += [0] * (turn - due)
            taken.append(_trimmed(answer) if bulky else answer)
            claims.append(answer.thinking_us)
            due = turn + 1
        self._silence.restart()
        if due == end:
            self.awaited = None

    def _answered_late(self) -> bool:
        """Whether all answers are in, and one of them may be charged more than its move_time."""
        move_time, counted = self._limits.move_time, self.meter.counted
        if counted <= move_time or self.awaited or not self.claims:
            return False
        claimed = sum(self.claims)
        return counted * (max(self.claims) / claimed if claimed else 1 / len(self.claims)) > move_time

    def _check_for_hang(self) -> None:
        if self._silence.charge() <= self._timeout and self._silence.counted <= _MAX_TIMEOUTS * self._timeout:
            return
        waited = show_duration(round(self._timeout, 3))
        if end := self.sandbox.exit_cause(self.tick):  # A process that it started may hold the stream open.
            self._lose(*end)
        elif self._memory.thrashing():
            self._lose(Reason.OUT_OF_MEMORY, thrashed(self._limits))
        elif self.awaited is Awaited.HELLO:
            self._lose(
                Reason.NEVER_CONNECTED, f"did not connect to the referee within its start_time of {waited}"
            )
        elif self.connection.unsent:
            self._lose(Reason.HUNG, f"stopped reading its turns for {waited}")
        else:
            self._lose(Reason.HUNG, f"hung: it was silent for {waited}")

    def _break(self, error: Breach | Closed) -> None:
        if isinstance(error, Breach):
            self._lose(Reason.BROKE_PROTOCOL, f"broke the protocol: it {error}")
            self._status = error.status
        elif end := self.sandbox.exit_cause(_EXIT_SECONDS):
            self._lose(*end)
        else:
            self._lose(Reason.CLOSED_STREAM, "closed its stream")

    def _lose(self, reason: Reason, cause: str) -> None:
        """Raises MachineError if the reason is not the bot's."""
        end = ending(reason, cause)
        self.loss = Loss("timeout" if reason is Reason.HUNG else "crash", end.text, reason)
        self._status = _STATUSES.get(reason, Status.ABORTED)
        self.awaited = None

    def _close(self) -> None:
        self.connection.close()
        shutil.rmtree(self._folder, ignore_errors=True)


def _trimmed(answer: pb.Answer) -> pb.Answer:
    """A copy with only what can be kept. The original holds its whole message, many times enlarged."""
    return pb.Answer(
        move=answer.move,
        thinking_us=answer.thinking_us,
        crashed=answer.crashed,
        problem=answer.problem[-MAX_PROBLEM:],
        notes=[note[:MAX_NOTE_LENGTH] for note in answer.notes[:MAX_NOTES]],
    )


def watch(sessions: Sequence[Session]) -> None:
    """Wait until one of them sends something, or for one tick."""
    poll = Poll()
    for session in sessions:
        session.connection.register(poll)
    began = perf_counter()
    ready = dict(poll.poll(1000 * sessions[0].tick))
    ended = perf_counter()
    for session in sessions:
        session.look(ready, began, ended)


def await_all(sessions: Sequence[Session]) -> None:
    """Until each has done what it was asked, or is lost. No other bot's clock runs meanwhile."""
    while busy := [session for session in sessions if session.awaited]:
        watch(busy)
