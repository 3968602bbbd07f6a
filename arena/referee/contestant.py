"""One bot's part in a block of games: its turns and its restarts."""

from collections.abc import Callable

from arena.config.settings import Settings
from arena.record.game import Fault
from arena.referee.clock import share
from arena.referee.failures import MAX_FAILURES
from arena.referee.game import RefereedGame
from arena.referee.journal import Journal, describe
from arena.referee.outbox import Outbox
from arena.referee.session import Loss, Session, await_all
from arena.sandbox.blame import Reason
from arena_sdk.wire.codec import MAX_PROBLEM, MICROSECONDS

MAX_FAILED_STARTS = 2
HANG_SECONDS = 1.0
"""How long a bot may stay silent after its time is up."""
_NOTICE_SECONDS = 0.1
"""How much longer it can take the referee to notice."""


class Contestant:
    """Finished answers can be stuck behind the turn that hangs or kills a bot, so only a turn that was asked
    alone is blamed. After a loss, the games then open are played one by one, the oldest first.
    """

    def __init__(self, launch: Callable[[], Session], settings: Settings, retry: bool = True) -> None:
        self.waiting: list[RefereedGame] = []
        self.session: Session | None = None
        self.failed_start: Fault | None = None
        """Why it cannot be built or started. Its seat is still to be filled in."""
        self.journal = Journal()
        self.peak_memory: int | None = None
        self.wall_clock = False
        self._launch = launch
        self._settings = settings
        self._limits = limits = settings.limits
        self._outbox: Outbox | None = None
        self._failed_starts = 0
        self._retry = retry
        self._last_loss = "crash"
        self._most_tables = limits.tables
        self._one_by_one = False
        self._unreplayable: set[RefereedGame] = set()
        self._killed_at: set[tuple[RefereedGame, int]] = set()

    @property
    def tables(self) -> int:
        if self.session is None or self._one_by_one:
            return 1
        return min(self.session.table_limit.tables, self._most_tables)

    def launch(self) -> Session:
        """Follow it with `await_all` and `attach`. Several contestants may launch at once."""
        self.session = self._launch()
        return self.session

    def attach(self, session: Session) -> None:
        """Use a session that has connected, or count a failed start."""
        self.session = session
        if session.loss is None:
            self._failed_starts = 0
            self._outbox = Outbox(session, self._settings)
            return
        self._failed_starts += 1
        detail = self.stop()
        self.journal.remark(f"The bot did not start: it {session.loss.cause}.")
        if self._failed_starts >= MAX_FAILED_STARTS or not self._retry:
            self.refuse(f"The bot did not start: it {session.loss.cause}.", detail)

    def refuse(self, cause: str, detail: str) -> None:
        """Give up a bot that cannot be built or started."""
        self.failed_start = Fault(0, "crash", 0, 0, cause, detail[-MAX_PROBLEM:])

    def decide(self, oldest: RefereedGame) -> list[RefereedGame]:
        if self._one_by_one and oldest not in self.waiting:
            return []
        if self._one_by_one and len(oldest.losses.get(oldest.position, ())) >= MAX_FAILURES:
            return self._punish(oldest, self._last_loss, f"The bot had hung or died {MAX_FAILURES} times.")
        if not (outbox := self._connect()):
            return self._punish(oldest, "crash", "The bot could not be started again.")
        session = outbox.session
        if not self._one_by_one:
            games, self.waiting = self.waiting, []
        elif loss := self._catch_up(outbox, oldest):
            self._count_loss(oldest, loss, f"While catching up after a restart, the bot {loss.cause}.")
            return []
        else:
            games = [oldest]
            self.waiting.remove(oldest)
        silence = self._timeout(games)
        pooled = (len(games) - 1) * self._limits.move_time if session.in_batches else 0.0
        outbox.send_turns(games, silence + pooled)
        await_all([session])
        seconds = session.meter.charge() if session.clocked else 0.0
        spent, longest = int(seconds * MICROSECONDS), int((silence + _NOTICE_SECONDS) * MICROSECONDS)
        if session.loss:
            return self._recover(session, session.loss, games, spent, longest)
        session.table_limit.answered(len(games), seconds, sum(session.claims) / MICROSECONDS)
        self._settle(session, games, spent, longest)
        return games

    def on_game_over(self, game: RefereedGame, seat: int, last: bool) -> None:
        """`game` is over. `last` says whether it was the last one open."""
        if self._outbox:
            self._outbox.add_result(game, seat)
            self._outbox.session.table_limit.finished(game.table.asked[seat])
        if last:
            self._one_by_one = False

    def flush_results(self) -> Session | None:
        """Send the last results. Returns the session if it must be awaited."""
        if self._outbox is None or not self._outbox.results:
            return None
        clocks = min(self._outbox.results * self._limits.move_time, self._limits.start_time)
        self._outbox.send_sync(clocks + self._limits.time_bank + HANG_SECONDS)
        return self._outbox.session

    def release(self) -> Session | None:
        """The session, if it is fit for another block. Any other is stopped."""
        session = self.session
        if session and session.loss:
            self.journal.remark(f"After its last turn, the bot {session.loss.cause}.")
        if session and self._outbox and self._outbox.is_tidy and not session.loss:
            self._collect_output(session)
            self.session = self._outbox = None
            return session
        self.stop()
        return None

    def stop(self) -> str:
        """Stop the session, and return its last output."""
        session, self.session, self._outbox = self.session, None, None
        if session is None:
            return ""
        session.stop()
        return self._collect_output(session)

    def _punish(self, game: RefereedGame, kind: str, cause: str) -> list[RefereedGame]:
        """For a decision that the bot is no longer asked."""
        self.waiting.remove(game)
        game.punish(kind, cause)
        return [game]

    def _connect(self) -> Outbox | None:
        while self._outbox is None and not self.failed_start:
            session = self.launch()
            await_all([session])
            self.attach(session)
        return self._outbox

    def _catch_up(self, outbox: Outbox, game: RefereedGame) -> Loss | None:
        """Replay the game to a restarted bot, off the clock. If it fails, it next gets only events."""
        if outbox.has_missed(game):
            turns = outbox.results + outbox.add_replays(game, with_moves=game not in self._unreplayable)
            outbox.send_sync(turns * self._limits.move_time + self._limits.time_bank + HANG_SECONDS)
            await_all([outbox.session])
            if outbox.session.loss:
                self._unreplayable.add(game)
        return outbox.session.loss

    def _timeout(self, games: list[RefereedGame]) -> float:
        """The longest that one of these turns can take without being a hang."""
        bank = self._limits.time_bank if len(games) > 1 else games[0].bank_left / MICROSECONDS
        return self._limits.move_time + bank + HANG_SECONDS

    def _settle(self, session: Session, games: list[RefereedGame], microseconds: int, longest: int) -> None:
        # A bot that answers all turns at once may be silent for longer, so it must not choose who pays.
        claims = [0] * len(games) if session.in_batches else session.claims
        shares = share(microseconds, claims, longest)
        for game, answer, spent in zip(games, session.answers, shares, strict=True):
            if fault := game.settle(answer, spent):
                self.journal.remark(describe(game.deal.number, fault), fault.detail)

    def _recover(
        self, session: Session, loss: Loss, asked: list[RefereedGame], spent: int, longest: int
    ) -> list[RefereedGame]:
        """The turn on which the session failed took part of `spent`, and at most `longest`."""
        answered, unanswered = asked[: len(session.answers)], asked[len(session.answers) :]
        if answered:
            own = max(min(spent, sum(session.claims)), spent - longest) if unanswered else spent
            self._settle(session, answered, own, longest)
        self._one_by_one = True
        cause = f"The bot {loss.cause}."
        if not unanswered:
            self._count_loss(asked[-1], loss, f"After its answers, the bot {loss.cause}.")
        elif len(asked) == 1 and self._gets_second_try(loss, asked[0]):
            self.stop()
            self.journal.remark(f"{cause} That may have come from outside, so it is asked again.")
            self.waiting += unanswered
            return []
        elif len(asked) == 1:
            fault = asked[0].punish_silence(loss.kind, spent, cause, self.stop())
            self._count_loss(asked[0], loss, describe(asked[0].deal.number, fault))
        else:
            self.stop()
            self.journal.remark(f"{cause} Its {len(unanswered):,} open turns are asked again, one by one.")
            self._most_tables = len(asked) // 2  # They may have been more than its memory holds.
            self.waiting += unanswered
            return answered
        return asked

    def _gets_second_try(self, loss: Loss, game: RefereedGame) -> bool:
        """A SIGKILL names no sender. It is the bot's own if it comes twice at the same turn."""
        turn = game, game.table.asked[game.seat]
        if loss.reason is not Reason.KILLED or turn in self._killed_at:
            return False
        self._killed_at.add(turn)
        return True

    def _count_loss(self, game: RefereedGame, loss: Loss, remark: str) -> None:
        self.stop()
        self.journal.remark(remark)
        game.losses.setdefault(game.position, []).append(loss.cause)
        self._last_loss = loss.kind

    def _collect_output(self, session: Session) -> str:
        output = session.sandbox.output()
        self.journal.printed(output)
        if memory := session.sandbox.memory():
            self.peak_memory = max(self.peak_memory or 0, memory[1])
        if session.loss and session.loss.reason is Reason.OUT_OF_MEMORY:
            self.peak_memory = self._limits.memory  # The kernel's own count went with the sandbox.
        self.wall_clock |= session.meter.blind
        return output
