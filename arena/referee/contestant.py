"""One bot's part in a block of games: its turns, its restarts, and when it has failed too often."""

from collections.abc import Callable

from arena.config.settings import Settings
from arena.record.game import Fault
from arena.referee.clock import share
from arena.referee.game import RefereedGame
from arena.referee.journal import Journal
from arena.referee.outbox import Outbox
from arena.referee.session import Loss, Session, await_all
from arena_sdk.wire.codec import MAX_PROBLEM, MICROSECONDS, Terms, write_terms

MAX_FAILURES = 5
MAX_FAILED_STARTS = 2
HANG_SECONDS = 1.0
"""How long a bot may stay silent after its time is up."""


class Contestant:
    """Finished answers can be stuck behind the turn that hangs or kills a bot, so only a turn that was asked
    alone is blamed. After a loss, the games then open are played one by one, the oldest first.
    """

    def __init__(
        self, launch: Callable[[], Session], settings: Settings, failures: int = 0, retry: bool = True
    ) -> None:
        self.waiting: list[RefereedGame] = []
        self.session: Session | None = None
        self.failures = failures
        """Hangs and deaths since its last clean game."""
        self.given_up: str | None = None
        self.failed_start: Fault | None = None
        """Why it gave up, if that was for failing to start. Its seat is still to be filled in."""
        self.journal = Journal()
        self.peak_memory: int | None = None
        self.wall_clock = False
        self._launch = launch
        self._limits = limits = settings.limits
        self._terms = write_terms(Terms(settings.seats, settings.rules, limits.move_time, limits.time_bank))
        self._outbox: Outbox | None = None
        self._asked: list[RefereedGame] = []
        self._failed_starts = 0
        self._retry = retry
        self._last_loss = "crash"
        self._most_tables = limits.tables
        self._singly = False
        self._unreplayable: set[RefereedGame] = set()
        self._lost_lately = False

    @property
    def tables(self) -> int:
        if self.session is None or self._singly:
            return 1
        return min(self.session.pace.tables, self._most_tables)

    def launch(self) -> Session:
        """Follow it with `await_all` and `admit`. Several contestants may launch at once."""
        self.session = self._launch()
        return self.session

    def admit(self, session: Session) -> None:
        """Seat a session that has greeted the referee, or count its failure to."""
        self.session = session
        if session.loss is None:
            self._failed_starts = 0
            self._outbox = Outbox(session, self._terms)
            return
        self._failed_starts += 1
        detail = self.dismiss()
        self.journal.remark(f"The bot did not start: it {session.loss.cause}.")
        if self._failed_starts >= MAX_FAILED_STARTS or not self._retry:
            self.refuse(f"The bot did not start: it {session.loss.cause}.", detail)

    def refuse(self, cause: str, detail: str) -> None:
        """Give up a bot that cannot be built or started."""
        self.failed_start = Fault(0, "crash", 0, 0, cause, detail[-MAX_PROBLEM:])
        self._last_loss = "crash"
        self._give_up(cause)

    def ask(self, oldest: RefereedGame) -> None:
        """Send the waiting turns, unless earlier ones are still open."""
        if self._asked or not self.waiting or self.given_up:
            return
        if not self._singly:
            if outbox := self._connect():
                self._asked, self.waiting = self.waiting, []
                outbox.send_turns(self._asked, self._patience(outbox.session))
        elif oldest in self.waiting and (outbox := self._connect()) and self._catch_up(outbox, oldest):
            self.waiting.remove(oldest)
            self._asked = [oldest]
            outbox.send_turns(self._asked, self._patience(outbox.session))

    def collect(self) -> list[RefereedGame]:
        """The games in which its decision has now been made."""
        session = self.session
        if self.given_up:
            games, self.waiting = self.waiting, []
            for game in games:
                game.punish(self._last_loss, f"The bot had forfeited the match. {self.given_up}")
            return games
        if session is None or session.awaited or not (self._asked or session.loss):
            return []
        asked, self._asked = self._asked, []
        if session.loss:
            return self._recover(session, session.loss, asked)
        seconds = session.meter.charge()
        session.pace.answered(len(asked), seconds)
        self._settle(session, asked, int(seconds * MICROSECONDS))
        return asked

    def tell(self, game: RefereedGame, seat: int, last: bool) -> None:
        """`game` is over. It was the `last` one open, or not."""
        if self._outbox:
            self._outbox.add_result(game, seat)
            self._outbox.session.pace.finished(game.table.asked[seat])
        if game.table.asked[seat] and not self._lost_lately:
            self.failures = 0
        self._lost_lately = False
        if last:
            self._singly = False

    def take_leave(self) -> Session | None:
        """Send the last results. Returns the session if it must be awaited."""
        if self._outbox is None or self._outbox.session.awaited or not self._outbox.results:
            return None
        clocks = min(self._outbox.results * self._limits.move_time, self._limits.start_time)
        self._outbox.send_sync(clocks + self._limits.time_bank + HANG_SECONDS)
        return self._outbox.session

    def release(self) -> Session | None:
        """The session, if it is fit for another block. Any other is stopped."""
        session = self.session
        if session and session.loss:
            self.journal.remark(f"After its last turn, the bot {session.loss.cause}.")
        if session and self._outbox and self._outbox.is_tidy and not (session.loss or session.awaited):
            self._take_stock(session)
            self.session = self._outbox = None
            return session
        self.dismiss()
        return None

    def dismiss(self) -> str:
        """Stop the session, and return its last output."""
        session, self.session, self._outbox = self.session, None, None
        if session is None:
            return ""
        session.stop()
        return self._take_stock(session)

    def _connect(self) -> Outbox | None:
        while self._outbox is None and not self.given_up:
            session = self.launch()
            await_all([session])
            self.admit(session)
        return self._outbox

    def _catch_up(self, outbox: Outbox, game: RefereedGame) -> bool:
        """Replay the game to a restarted bot, off the clock. If it fails, it next gets only events."""
        if not outbox.has_missed(game):
            return True
        turns = outbox.add_replays(game, with_moves=game not in self._unreplayable)
        outbox.send_sync(turns * self._limits.move_time + self._limits.time_bank + HANG_SECONDS)
        await_all([outbox.session])
        if outbox.session.loss:
            self._unreplayable.add(game)
        return outbox.session.loss is None

    def _patience(self, session: Session) -> float:
        clocks = len(self._asked) if session.in_batches else 1
        bank = self._limits.time_bank if len(self._asked) > 1 else self._asked[0].bank_left / MICROSECONDS
        return clocks * self._limits.move_time + bank + HANG_SECONDS

    def _settle(self, session: Session, games: list[RefereedGame], microseconds: int) -> None:
        answers = session.answers
        claims = [answer.thinking_us if answer else 0 for answer in answers]
        shares = share(microseconds if session.clocked else 0, claims)
        for game, answer, spent in zip(games, answers, shares, strict=True):
            if fault := game.settle(answer, spent):
                self.journal.fault(game.deal.number, fault)

    def _recover(self, session: Session, loss: Loss, asked: list[RefereedGame]) -> list[RefereedGame]:
        spent = int(session.meter.charge() * MICROSECONDS)
        answered, unanswered = asked[: len(session.answers)], asked[len(session.answers) :]
        if answered:
            claimed = sum(answer.thinking_us for answer in session.answers if answer)
            self._settle(session, answered, min(spent, claimed) if unanswered else spent)
        detail = self.dismiss()
        cause = f"The bot {loss.cause}."
        self._singly, self._last_loss = True, loss.kind
        if len(asked) > 1 and unanswered:
            self.journal.remark(f"{cause} Its {len(unanswered):,} open turns are asked again, one by one.")
            self._most_tables = len(asked) // 2  # They may have been more than its memory holds.
            self.waiting += unanswered
            return answered
        if unanswered:
            fault = asked[0].punish_silence(loss.kind, spent if session.clocked else 0, cause, detail)
            self.journal.fault(asked[0].deal.number, fault, with_detail=False)
        else:
            self.journal.remark(f"Between its turns, the bot {loss.cause}.")
        self.failures += 1
        self._lost_lately = True
        if self.failures >= MAX_FAILURES:
            self._give_up(
                f"It hung or died {MAX_FAILURES} times with no clean game. At last it {loss.cause}."
            )
        return asked

    def _give_up(self, reason: str) -> None:
        self.given_up = reason
        self.journal.remark("The bot forfeits the rest of this match.")

    def _take_stock(self, session: Session) -> str:
        output = session.sandbox.output()
        self.journal.printed(output)
        if memory := session.sandbox.memory():
            self.peak_memory = max(self.peak_memory or 0, memory[1])
        self.wall_clock |= session.meter.blind
        return output
