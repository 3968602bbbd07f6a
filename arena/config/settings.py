"""The settings that games are played under, as plain values that travel to workers."""

from dataclasses import dataclass, field
from typing import Literal

from arena_sdk.engine import Penalties, Rules

SandboxKind = Literal["docker", "process"]
AskedSandbox = SandboxKind | Literal["auto"]
Deals = Literal["separate", "shared"]


@dataclass(frozen=True)
class Limits:
    """What each bot may use. Times are in seconds, and memory is in bytes."""

    move_time: float = 0.1
    time_bank: float = 1.0
    start_time: float = 20.0
    memory: int = 512 * 2**20
    cpus: float = 1.0
    processes: int = 64
    tables: int = 256


@dataclass(frozen=True)
class Settings:
    """All that must be equal for two games to count in the same standings."""

    rules: Rules = field(default_factory=Rules)
    seats: int = 2
    limits: Limits = Limits()
    penalties: Penalties = field(default_factory=Penalties)
    deals: Deals = "separate"
    """Whether a gauntlet's entrants all get the same deals."""


@dataclass(frozen=True)
class ContainerOptions:
    """What only the organiser may decide about images and containers."""

    base_image: str | None = None
    runtime: str | None = None
    package_index: str | None = None
    allow_dockerfiles: bool = False
