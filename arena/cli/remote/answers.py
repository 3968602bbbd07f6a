"""What the client reads of a host's JSON. Its shape is checked, and further keys are ignored."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, Field

from arena.host.tasks import TaskKind

ID = r"^[0-9A-Za-z_-]{1,64}$"

_Id = Annotated[str, Field(pattern=ID)]
_Count = Annotated[int, Field(ge=0, lt=2**63)]
_Moment = Annotated[
    AwareDatetime, Field(gt=datetime(1, 1, 3, tzinfo=UTC), lt=datetime(9999, 12, 30, tzinfo=UTC))
]
"""One that any time zone can show."""


class Answer(BaseModel, frozen=True, allow_inf_nan=False):
    pass


class Refusal(Answer, frozen=True):
    error: str


class PracticeReplay(Answer, frozen=True):
    id: _Id
    why: str


class PracticeResult(Answer, frozen=True):
    opponent: str
    games: _Count
    wins: _Count
    win_rate: float | None
    win_rate_low: float | None
    win_rate_high: float | None
    faults: _Count
    problems: list[str]
    replays: list[PracticeReplay]


class Receipt(Answer, frozen=True):
    id: _Id
    kind: TaskKind
    state: Literal["received", "checking", "accepted", "refused"]
    reason: str
    version: _Count | None
    filename: str | None
    sha256: str | None
    received: _Moment
    place: _Count | None
    machine_fault: bool
    log: str = ""
    results: tuple[PracticeResult, ...] = ()

    @property
    def is_open(self) -> bool:
        return self.state in ("received", "checking")


class Quota(Answer, frozen=True):
    limit: _Count
    left: _Count
    next: _Moment | None


class Quotas(Answer, frozen=True):
    submissions: Quota
    practice: Quota
    max_upload: _Count
    max_disk: _Count
    disk: _Count


class OwnVersion(Answer, frozen=True):
    version: _Count
    digest: str
    submitted: _Moment


class Status(Answer, frozen=True):
    name: str
    ladder: str
    status: str | None
    reason: str
    playing: _Count | None
    versions: list[OwnVersion]
    submissions: list[Receipt]
    activations: list[Receipt]
    practice: list[Receipt]
    now: _Moment
    deadline: _Moment | None
    closed: str | None
    notice: str
    quota: Quotas

    @property
    def receipts(self) -> list[Receipt]:
        """Oldest first."""
        return sorted(self.submissions + self.activations + self.practice, key=lambda each: each.received)


class Logs(Answer, frozen=True):
    class OfVersion(Answer, frozen=True):
        log: str

    logs: list[OfVersion]
    checks: list[Receipt]


class Rated(Answer, frozen=True):
    version: _Count | None
    rank: _Count | None
    rating: float | None
    rating_low: float | None
    rating_high: float | None
    games: _Count


class Meeting(Answer, frozen=True):
    opponent: str
    version: _Count
    games: _Count
    wins: _Count
    rate: float | None
    rate_low: float | None
    rate_high: float | None


class Fault(Answer, frozen=True):
    game: _Id
    fault: str
    turn: _Count
    cause: str


class Results(Rated, frozen=True):
    faults: dict[str, _Count]
    versions: list[Rated]
    opponents: list[Meeting]
    fault_list: list[Fault]
