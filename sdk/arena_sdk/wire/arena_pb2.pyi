from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Decision(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    DECISION_UNSPECIFIED: _ClassVar[Decision]
    DECISION_TURN: _ClassVar[Decision]
    DECISION_DRAWN: _ClassVar[Decision]
    DECISION_ANSWER: _ClassVar[Decision]
    DECISION_COLOR: _ClassVar[Decision]
    DECISION_GIFT: _ClassVar[Decision]
    DECISION_JUMP_IN: _ClassVar[Decision]
    DECISION_SWAP: _ClassVar[Decision]
    DECISION_ORDER: _ClassVar[Decision]
    DECISION_PEEK: _ClassVar[Decision]

class Verb(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VERB_UNSPECIFIED: _ClassVar[Verb]
    VERB_PLAY: _ClassVar[Verb]
    VERB_PLAY_AS_RED: _ClassVar[Verb]
    VERB_PLAY_AS_YELLOW: _ClassVar[Verb]
    VERB_PLAY_AS_GREEN: _ClassVar[Verb]
    VERB_PLAY_AS_BLUE: _ClassVar[Verb]
    VERB_DRAW: _ClassVar[Verb]
    VERB_PASS: _ClassVar[Verb]
    VERB_CHALLENGE: _ClassVar[Verb]
    VERB_ACCEPT: _ClassVar[Verb]
    VERB_COLOR: _ClassVar[Verb]
    VERB_GIVE: _ClassVar[Verb]
    VERB_TARGET: _ClassVar[Verb]

class EventKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    EVENT_KIND_UNSPECIFIED: _ClassVar[EventKind]
    EVENT_KIND_ROUND: _ClassVar[EventKind]
    EVENT_KIND_CUT: _ClassVar[EventKind]
    EVENT_KIND_DEAL: _ClassVar[EventKind]
    EVENT_KIND_FLIP: _ClassVar[EventKind]
    EVENT_KIND_COLOR: _ClassVar[EventKind]
    EVENT_KIND_PLAY: _ClassVar[EventKind]
    EVENT_KIND_DRAW: _ClassVar[EventKind]
    EVENT_KIND_NOTHING: _ClassVar[EventKind]
    EVENT_KIND_PASS: _ClassVar[EventKind]
    EVENT_KIND_TAKE: _ClassVar[EventKind]
    EVENT_KIND_SKIP: _ClassVar[EventKind]
    EVENT_KIND_REVERSE: _ClassVar[EventKind]
    EVENT_KIND_ACCEPT: _ClassVar[EventKind]
    EVENT_KIND_CHALLENGE: _ClassVar[EventKind]
    EVENT_KIND_SEE: _ClassVar[EventKind]
    EVENT_KIND_MISSED: _ClassVar[EventKind]
    EVENT_KIND_GIVE: _ClassVar[EventKind]
    EVENT_KIND_TARGET: _ClassVar[EventKind]
    EVENT_KIND_SWAP: _ClassVar[EventKind]
    EVENT_KIND_ROTATE: _ClassVar[EventKind]
    EVENT_KIND_MIX: _ClassVar[EventKind]
    EVENT_KIND_HAND: _ClassVar[EventKind]
    EVENT_KIND_PEEK: _ClassVar[EventKind]
    EVENT_KIND_REFILL: _ClassVar[EventKind]
    EVENT_KIND_FAULT: _ClassVar[EventKind]
    EVENT_KIND_FORFEIT: _ClassVar[EventKind]
    EVENT_KIND_OUT: _ClassVar[EventKind]
    EVENT_KIND_BLOCKED: _ClassVar[EventKind]
    EVENT_KIND_SCORE: _ClassVar[EventKind]
DECISION_UNSPECIFIED: Decision
DECISION_TURN: Decision
DECISION_DRAWN: Decision
DECISION_ANSWER: Decision
DECISION_COLOR: Decision
DECISION_GIFT: Decision
DECISION_JUMP_IN: Decision
DECISION_SWAP: Decision
DECISION_ORDER: Decision
DECISION_PEEK: Decision
VERB_UNSPECIFIED: Verb
VERB_PLAY: Verb
VERB_PLAY_AS_RED: Verb
VERB_PLAY_AS_YELLOW: Verb
VERB_PLAY_AS_GREEN: Verb
VERB_PLAY_AS_BLUE: Verb
VERB_DRAW: Verb
VERB_PASS: Verb
VERB_CHALLENGE: Verb
VERB_ACCEPT: Verb
VERB_COLOR: Verb
VERB_GIVE: Verb
VERB_TARGET: Verb
EVENT_KIND_UNSPECIFIED: EventKind
EVENT_KIND_ROUND: EventKind
EVENT_KIND_CUT: EventKind
EVENT_KIND_DEAL: EventKind
EVENT_KIND_FLIP: EventKind
EVENT_KIND_COLOR: EventKind
EVENT_KIND_PLAY: EventKind
EVENT_KIND_DRAW: EventKind
EVENT_KIND_NOTHING: EventKind
EVENT_KIND_PASS: EventKind
EVENT_KIND_TAKE: EventKind
EVENT_KIND_SKIP: EventKind
EVENT_KIND_REVERSE: EventKind
EVENT_KIND_ACCEPT: EventKind
EVENT_KIND_CHALLENGE: EventKind
EVENT_KIND_SEE: EventKind
EVENT_KIND_MISSED: EventKind
EVENT_KIND_GIVE: EventKind
EVENT_KIND_TARGET: EventKind
EVENT_KIND_SWAP: EventKind
EVENT_KIND_ROTATE: EventKind
EVENT_KIND_MIX: EventKind
EVENT_KIND_HAND: EventKind
EVENT_KIND_PEEK: EventKind
EVENT_KIND_REFILL: EventKind
EVENT_KIND_FAULT: EventKind
EVENT_KIND_FORFEIT: EventKind
EVENT_KIND_OUT: EventKind
EVENT_KIND_BLOCKED: EventKind
EVENT_KIND_SCORE: EventKind

class BotMessage(_message.Message):
    __slots__ = ("hello", "answers", "synced", "refusal")
    HELLO_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    SYNCED_FIELD_NUMBER: _ClassVar[int]
    REFUSAL_FIELD_NUMBER: _ClassVar[int]
    hello: Hello
    answers: _containers.RepeatedCompositeFieldContainer[Answer]
    synced: bool
    refusal: str
    def __init__(self, hello: _Optional[_Union[Hello, _Mapping]] = ..., answers: _Optional[_Iterable[_Union[Answer, _Mapping]]] = ..., synced: bool = ..., refusal: _Optional[str] = ...) -> None: ...

class Hello(_message.Message):
    __slots__ = ("protocol_version", "answers_in_batches", "defaults", "changeable")
    PROTOCOL_VERSION_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_IN_BATCHES_FIELD_NUMBER: _ClassVar[int]
    DEFAULTS_FIELD_NUMBER: _ClassVar[int]
    CHANGEABLE_FIELD_NUMBER: _ClassVar[int]
    protocol_version: int
    answers_in_batches: bool
    defaults: _containers.RepeatedCompositeFieldContainer[Parameter]
    changeable: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, protocol_version: _Optional[int] = ..., answers_in_batches: bool = ..., defaults: _Optional[_Iterable[_Union[Parameter, _Mapping]]] = ..., changeable: _Optional[_Iterable[str]] = ...) -> None: ...

class Parameter(_message.Message):
    __slots__ = ("name", "value")
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    name: str
    value: str
    def __init__(self, name: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...

class Answer(_message.Message):
    __slots__ = ("turn", "move", "thinking_us", "crashed", "problem", "notes")
    TURN_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    THINKING_US_FIELD_NUMBER: _ClassVar[int]
    CRASHED_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    turn: int
    move: int
    thinking_us: int
    crashed: bool
    problem: str
    notes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, turn: _Optional[int] = ..., move: _Optional[int] = ..., thinking_us: _Optional[int] = ..., crashed: bool = ..., problem: _Optional[str] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...

class RefereeMessage(_message.Message):
    __slots__ = ("openings", "replays", "results", "turns", "sync", "parameters")
    OPENINGS_FIELD_NUMBER: _ClassVar[int]
    REPLAYS_FIELD_NUMBER: _ClassVar[int]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    SYNC_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    openings: _containers.RepeatedCompositeFieldContainer[Opening]
    replays: _containers.RepeatedCompositeFieldContainer[Turn]
    results: _containers.RepeatedCompositeFieldContainer[Result]
    turns: _containers.RepeatedCompositeFieldContainer[Turn]
    sync: bool
    parameters: _containers.RepeatedCompositeFieldContainer[Parameter]
    def __init__(self, openings: _Optional[_Iterable[_Union[Opening, _Mapping]]] = ..., replays: _Optional[_Iterable[_Union[Turn, _Mapping]]] = ..., results: _Optional[_Iterable[_Union[Result, _Mapping]]] = ..., turns: _Optional[_Iterable[_Union[Turn, _Mapping]]] = ..., sync: bool = ..., parameters: _Optional[_Iterable[_Union[Parameter, _Mapping]]] = ...) -> None: ...

class Opening(_message.Message):
    __slots__ = ("table", "seat", "seed", "terms")
    TABLE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    table: int
    seat: int
    seed: int
    terms: Terms
    def __init__(self, table: _Optional[int] = ..., seat: _Optional[int] = ..., seed: _Optional[int] = ..., terms: _Optional[_Union[Terms, _Mapping]] = ...) -> None: ...

class Terms(_message.Message):
    __slots__ = ("seats", "rules", "move_time_us", "time_bank_us", "cpus")
    SEATS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    MOVE_TIME_US_FIELD_NUMBER: _ClassVar[int]
    TIME_BANK_US_FIELD_NUMBER: _ClassVar[int]
    CPUS_FIELD_NUMBER: _ClassVar[int]
    seats: int
    rules: Rules
    move_time_us: int
    time_bank_us: int
    cpus: float
    def __init__(self, seats: _Optional[int] = ..., rules: _Optional[_Union[Rules, _Mapping]] = ..., move_time_us: _Optional[int] = ..., time_bank_us: _Optional[int] = ..., cpus: _Optional[float] = ...) -> None: ...

class Rules(_message.Message):
    __slots__ = ("hand_size", "dealer", "wild_four", "draw_when", "draw_until_playable", "play_drawn", "missed_uno", "refill", "finish", "target", "scoring", "stacking", "seven_zero", "jump_in", "extra_cards", "max_turns", "max_rounds", "theme")
    HAND_SIZE_FIELD_NUMBER: _ClassVar[int]
    DEALER_FIELD_NUMBER: _ClassVar[int]
    WILD_FOUR_FIELD_NUMBER: _ClassVar[int]
    DRAW_WHEN_FIELD_NUMBER: _ClassVar[int]
    DRAW_UNTIL_PLAYABLE_FIELD_NUMBER: _ClassVar[int]
    PLAY_DRAWN_FIELD_NUMBER: _ClassVar[int]
    MISSED_UNO_FIELD_NUMBER: _ClassVar[int]
    REFILL_FIELD_NUMBER: _ClassVar[int]
    FINISH_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    STACKING_FIELD_NUMBER: _ClassVar[int]
    SEVEN_ZERO_FIELD_NUMBER: _ClassVar[int]
    JUMP_IN_FIELD_NUMBER: _ClassVar[int]
    EXTRA_CARDS_FIELD_NUMBER: _ClassVar[int]
    MAX_TURNS_FIELD_NUMBER: _ClassVar[int]
    MAX_ROUNDS_FIELD_NUMBER: _ClassVar[int]
    THEME_FIELD_NUMBER: _ClassVar[int]
    hand_size: int
    dealer: str
    wild_four: str
    draw_when: str
    draw_until_playable: bool
    play_drawn: str
    missed_uno: str
    refill: str
    finish: str
    target: int
    scoring: str
    stacking: str
    seven_zero: bool
    jump_in: bool
    extra_cards: _containers.RepeatedCompositeFieldContainer[ExtraCard]
    max_turns: int
    max_rounds: int
    theme: str
    def __init__(self, hand_size: _Optional[int] = ..., dealer: _Optional[str] = ..., wild_four: _Optional[str] = ..., draw_when: _Optional[str] = ..., draw_until_playable: bool = ..., play_drawn: _Optional[str] = ..., missed_uno: _Optional[str] = ..., refill: _Optional[str] = ..., finish: _Optional[str] = ..., target: _Optional[int] = ..., scoring: _Optional[str] = ..., stacking: _Optional[str] = ..., seven_zero: bool = ..., jump_in: bool = ..., extra_cards: _Optional[_Iterable[_Union[ExtraCard, _Mapping]]] = ..., max_turns: _Optional[int] = ..., max_rounds: _Optional[int] = ..., theme: _Optional[str] = ...) -> None: ...

class ExtraCard(_message.Message):
    __slots__ = ("name", "symbol", "count", "points", "effects")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SYMBOL_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    EFFECTS_FIELD_NUMBER: _ClassVar[int]
    name: str
    symbol: str
    count: int
    points: int
    effects: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., symbol: _Optional[str] = ..., count: _Optional[int] = ..., points: _Optional[int] = ..., effects: _Optional[_Iterable[str]] = ...) -> None: ...

class Turn(_message.Message):
    __slots__ = ("id", "table", "decision", "hand", "top", "color", "counts", "legal", "events", "direction", "owed", "bank_used_us")
    ID_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    LEGAL_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    OWED_FIELD_NUMBER: _ClassVar[int]
    BANK_USED_US_FIELD_NUMBER: _ClassVar[int]
    id: int
    table: int
    decision: Decision
    hand: bytes
    top: int
    color: int
    counts: bytes
    legal: bytes
    events: bytes
    direction: int
    owed: int
    bank_used_us: int
    def __init__(self, id: _Optional[int] = ..., table: _Optional[int] = ..., decision: _Optional[_Union[Decision, str]] = ..., hand: _Optional[bytes] = ..., top: _Optional[int] = ..., color: _Optional[int] = ..., counts: _Optional[bytes] = ..., legal: _Optional[bytes] = ..., events: _Optional[bytes] = ..., direction: _Optional[int] = ..., owed: _Optional[int] = ..., bank_used_us: _Optional[int] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ("table", "events", "places", "scores")
    TABLE_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    table: int
    events: bytes
    places: _containers.RepeatedScalarFieldContainer[int]
    scores: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, table: _Optional[int] = ..., events: _Optional[bytes] = ..., places: _Optional[_Iterable[int]] = ..., scores: _Optional[_Iterable[int]] = ...) -> None: ...
