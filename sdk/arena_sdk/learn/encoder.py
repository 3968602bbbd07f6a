"""Gives a bot the same numbers that its policy was trained on."""

from arena_sdk.engine import MOVES, Move, log
from arena_sdk.learn import layout
from arena_sdk.learn.actions import Numbering, numbering, others_in_order
from arena_sdk.learn.observer import Observer
from arena_sdk.turn import Turn


class Encoder:
    """Turns a `Turn` into numbers, and a number into a `Move`, in the same way for all rules and seat counts.

    A version's numbers never change, so keep it with the weights. They come as bytes, which
    `numpy.array` reads as `uint8`.

    >>> from arena_sdk.testing import turn_at
    >>> encoder, turn = Encoder(version=1), turn_at("R1 R1 G2", top="R5")
    >>> encoder.observation(turn)[encoder.parts["hand"]][1]
    2
    >>> [encoder.move(turn, action) for action, legal in enumerate(encoder.mask(turn)) if legal]
    [R1, draw]
    """

    size = layout.OBSERVATION_SIZE
    """The length of an observation. On the class, this and `parts` are those of version 1."""
    actions = layout.ACTION_COUNT
    """The length of a mask."""
    parts = layout.OBSERVATION
    """The slice of each part of an observation, by name."""
    action_parts = layout.ACTIONS
    """The slice of each kind of action, by name."""

    def __init__(self, version: int) -> None:
        layout.check_version(version)
        self.version = version
        self.size, self.parts = layout.SIZES[version], layout.OBSERVATIONS[version]

    def observation(self, turn: Turn) -> bytearray:
        view = turn._view
        hands = [view.hand if seat == turn.seat else bytes(count) for seat, count in enumerate(view.counts)]
        observer = _observer(turn, self.version)
        return observer.observation(turn.seat, _others(turn), hands, view.decision, view)

    def mask(self, turn: Turn) -> bytearray:
        """1 for each legal action."""
        return _numbering(turn).mask([move.code for move in turn.legal], _others(turn))

    def move(self, turn: Turn, action: int) -> Move:
        """Raises ValueError unless the action is legal."""
        move = MOVES.get(_numbering(turn).code(int(action), _others(turn)))
        if move is None or move not in turn.legal:
            raise ValueError(f"action {action} is not legal at {turn}. Choose one whose mask is 1.")
        return move

    def action(self, turn: Turn, move: Move) -> int:
        """The number of a legal move, for learning from another bot's play."""
        for legal in turn.legal:
            if move in (legal, legal.with_uno()):
                return _numbering(turn).action(legal.code, _others(turn))
        raise ValueError(f"{move} is not legal at {turn}")


def _others(turn: Turn) -> tuple[int, ...]:
    playing = tuple([seat for seat, count in enumerate(turn.counts) if count])
    return others_in_order(turn.seat, turn.direction, playing)


def _numbering(turn: Turn) -> Numbering:
    return numbering(tuple(turn.rules.extras_by_code))


def _observer(turn: Turn, version: int) -> Observer:
    """One that has watched up to this turn. It is kept with the game's bot, so each event is read once."""
    kept, key = vars(turn.bot), f"_arena_observer_{version}"
    observer: Observer | None
    observer, watched = kept.get(key, (None, 0))
    if observer is None or watched > turn._told:
        observer, watched = Observer(len(turn.counts), turn.rules, version), 0
    if watched < turn._told:
        observer.watch(log.unpack(b"".join(turn._player.seen[watched : turn._told])))
        kept[key] = observer, turn._told
    return observer
