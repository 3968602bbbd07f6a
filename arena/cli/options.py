"""The options that several commands share, so that each is spelt and explained once.

A command gives the default: `def games(ladder: LadderOption = DEFAULT_LADDER, as_json: JsonOption = False)`.
"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from arena.config.bounds import MAX_WORKERS
from arena.config.location import LADDER_FILE
from arena.errors import InputError

DEFAULT_LADDER = Path(LADDER_FILE)
_TAKING_BOTS = ("--against", "--field")


class SandboxName(StrEnum):
    auto = "auto"
    docker = "docker"
    process = "process"


LadderOption = Annotated[Path, typer.Option("--ladder", metavar="FILE", help="The ladder file.")]
SettingsFromOption = Annotated[
    Path | None,
    typer.Option("--ladder", metavar="FILE", help="Use this ladder's settings. You can then name its bots."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
SandboxOption = Annotated[
    SandboxName | None,
    typer.Option(
        "--sandbox",
        case_sensitive=False,
        help="Where the bots run. `process` does not protect your machine: use it only for trusted bots.",
    ),
]
RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules", metavar="YAML", help="A preset, or options: '{preset: official, stacking: same}'."
    ),
]
LimitsOption = Annotated[
    str | None,
    typer.Option("--limits", metavar="YAML", help="Changes to the limits: '{move_time: 1s, memory: 1GiB}'."),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="NAME=VALUE", help="Override a class attribute of the first bot. Repeat it for more."
    ),
]
SeedOption = Annotated[
    str | None,
    typer.Option("--seed", metavar="TEXT", help="Decides every shuffle. The default is random."),
]
WorkersOption = Annotated[
    int | None,
    typer.Option(
        "--workers",
        metavar="N",
        min=1,
        max=MAX_WORKERS,
        help="How many processes referee games. The default is one for each core.",
    ),
]
ClusterOption = Annotated[
    str | None,
    typer.Option(
        "--cluster", metavar="ADDRESS", help="Play on a Dask cluster: tcp://HOST:8786 or tls://HOST:8786."
    ),
]
PortOption = Annotated[
    int | None,
    typer.Option("--port", metavar="N", min=0, max=65535, help="The default is 8000, or the next free one."),
]
ForOption = Annotated[
    str | None, typer.Option("--for", metavar="TIME", help="Stop cleanly after this long, such as 20m or 2h.")
]
SeasonOption = Annotated[
    int | None,
    typer.Option("--season", metavar="N", help="Show an earlier season: results under older settings."),
]
PrivateOption = Annotated[
    bool,
    typer.Option("--private", help="Include the bots' private notes and tracebacks."),
]
ToOption = Annotated[str | None, typer.Option("--to", metavar="URL", help="The address of a hosted contest.")]
NoWaitOption = Annotated[
    bool, typer.Option("--no-wait", help="Stop at the host's receipt, and do not wait for its verdict.")
]


def refuse_with_to(ladder: Path, *flags: str) -> None:
    """`flags` are the others that were given, and that are only for a ladder on this machine."""
    if given := [*flags, *["--ladder"] * (ladder != DEFAULT_LADDER)]:
        raise InputError(
            f"{', '.join(given)} cannot be used with --to, since the host decides that. Remove it."
        )


class SeveralBots(TyperCommand):
    """Reads `--field a b` as `--field a --field b`, since an option can take only one word."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelt: list[str] = []
        for word in args:
            if len(spelt) > 1 and spelt[-2] in _TAKING_BOTS and not word.startswith("-"):
                spelt.append(spelt[-2])
            spelt += word.split("=", 1) if word.partition("=")[0] in _TAKING_BOTS else [word]
        return super().parse_args(ctx, spelt)
