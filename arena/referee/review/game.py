"""A game in which each move of the reviewed bot waits until the reference has been asked too."""

from collections import Counter, deque
from collections.abc import Container

from arena.config.settings import Settings
from arena.referee.game import Deal, RefereedGame
from arena.referee.review import style
from arena.referee.review.consultation import Consultation
from arena.referee.review.habits import Habit, could_show, habit_of
from arena.referee.review.notes import REVIEWED, Disagreement, Notes, Rerun
from arena_sdk.engine import CALL, DECISIONS, MOVES, Move, MoveKind, log


class ReviewedGame(RefereedGame):
    """A rerun follows its script whatever the bots answer, so the two playings part exactly at the habit.

    That holds even for bots that would not repeat their moves. They are still asked, to build up their state.
    Those at the `stateless` positions are asked only when the answer matters.
    """

    def __init__(
        self, deal: Deal, settings: Settings, stateless: Container[int], rerun: Rerun | None = None
    ) -> None:
        super().__init__(deal, settings)
        self.consultation = Consultation(self, deal.seating.index(REVIEWED), settings)
        self.proposal: Move | None = None
        """The bot's move, while it waits."""
        self._stateless = stateless
        self._reference_is_stateless = settings.seats in stateless
        self._habit = rerun.habit if rerun else None
        self._script = deque(rerun.script if rerun else ())
        self._advice: list[Move] = []
        self._steps: list[int] = []
        self._disagreements: list[Disagreement] = []
        self._style = tuple(Counter[str]() for _ in deal.seating)

    def advance(self) -> int | None:
        while self._script and self._needs_no_question(self.deal.seating[self.table.seat or 0]):
            self._take(self._script.popleft())
        return super().advance()

    def open_question(self) -> bool:
        """Whether the reference is to be asked about the proposal. Its question is then open."""
        assert self.proposal
        self._advice, state = [], self.table.state
        if self._reference_is_stateless and self._habit:
            decision = DECISIONS[state.decision]
            if self._script or not could_show(self._habit, decision, self.proposal, state.legal.moves):
                return False
        self.consultation.open()
        return True

    def open_second_question(self) -> bool:
        """After the first: which colour would it name with this wild card, if it would rather keep the card?

        Otherwise a poor colour would show only where the reference plays the same card. A second question at
        one turn could confuse a reference that keeps state.
        """
        assert self.proposal
        advice, card = self.consultation.advice, self.proposal.card
        if not (self.proposal.color and advice and advice.card != card and self._reference_is_stateless):
            return False
        self._advice.append(advice)
        self.consultation.open(tuple(move for move in self.table.state.legal.plays if move.card == card))
        return True

    def resolve(self) -> None:
        """Make the proposed move, or in a rerun the reference's, if this turn shows the habit."""
        assert self.proposal
        proposal, self.proposal = self.proposal, None
        advice, self.consultation.advice = self.consultation.advice, None
        if self._script:
            self._take(self._script.popleft())
            return
        better = self._better_moves(proposal, [*self._advice, advice] if advice else self._advice)
        if self._habit:
            self._take(better.get(self._habit, proposal).code)
            return
        place = len(self._steps), self.table.asked[self.seat], self.table.state.decision
        for habit, move in better.items():
            self._disagreements.append(Disagreement(habit, *place, proposal.code, move.code))
        self._take(proposal.code)

    def review_notes(self) -> Notes:
        """Once the game is over."""
        asked = sum(self.consultation.table.asked), tuple(self.consultation.faults)
        if self._habit:
            return Notes((), (), (), *asked)
        for seat, position in enumerate(self.deal.seating):
            style.count_end(self._style[position], self.table.state, seat)
        return Notes(tuple(self._steps), tuple(self._disagreements), self._style, *asked)

    def _better_moves(self, played: Move, advice: list[Move]) -> dict[Habit, Move]:
        """Each mends one habit alone, so a bot that forgets to call UNO forgets it with those moves too."""
        state, better = self.table.state, {}
        call_due = len(state.hands[self.seat]) == 2 and state.rules.missed_uno != "none"
        forgot = call_due and played.kind is MoveKind.PLAY and not played.uno
        for move in advice:
            if forgot and move.uno:
                better[Habit.FORGETS_UNO] = played.with_uno()
            if move.with_uno() is not played.with_uno():
                habit = habit_of(DECISIONS[state.decision], played, move)
                better[habit] = MOVES[move.code & ~CALL] if forgot else move
        return better

    def _needs_no_question(self, position: int) -> bool:
        return position in self._stateless and (position != REVIEWED or self._reference_is_stateless)

    def _answer(self, move: int) -> str | None:
        if self._script:
            self._follow_script()
        elif move & ~CALL not in self.table.state.legal.codes:
            self._steps.append(log.FAULTS.index("illegal"))
            return self.table.answer(move)
        elif self.position == REVIEWED:
            self.proposal = MOVES.get(move) or MOVES[move & ~CALL]
        else:
            self._take(move)
        return None

    def _fault(self, kind: str) -> None:
        if self._script:
            self._follow_script()
        else:
            self._take(log.FAULTS.index(kind))

    def _follow_script(self) -> None:
        if self.position == REVIEWED and self._script[0] in MOVES:
            self.proposal = MOVES[self._script[0]]
        else:
            self._take(self._script.popleft())

    def _take(self, step: int) -> None:
        self._steps.append(step)
        if step < len(log.FAULTS):
            self.table.fault(log.FAULTS[step])
            return
        if not self._habit:
            style.count_move(self._style[self.position], self.table.state, step)
        self.table.answer(step)
