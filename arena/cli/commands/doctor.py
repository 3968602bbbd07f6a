from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import console, print_json
from arena.cli.options import DEFAULT_LADDER, JsonOption
from arena.errors import CheckFailed
from arena.text import plural, printable

app = typer.Typer()

_COLOURS = {"ok": "green", "note": "yellow", "problem": "bold red"}


@app.command()
def doctor(
    ladder: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Test this ladder's limits, base image and runtime. The default is ladder.yaml, if any.",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check that this machine can run bots in containers.

    It starts a real container, checks its limits, plays a few games, and says what to fix.
    The exit code is 3 if anything is wrong.
    """
    from dataclasses import asdict

    from rich.text import Text

    from arena.api import machine

    findings = []
    for finding in machine.doctor(ladder or (DEFAULT_LADDER if DEFAULT_LADDER.exists() else None)):
        findings.append(finding)
        if not as_json:
            words = printable(f"{finding.text}\n{finding.advice}".strip()).replace("\n", "\n" + " " * 23)
            state = (f"{finding.state:9}", _COLOURS[finding.state])
            console().print(Text.assemble(state, f"{finding.subject:14}{words}"), soft_wrap=True)
    problems = sum(finding.state == "problem" for finding in findings)
    if as_json:
        print_json({"ok": not problems, "findings": [asdict(finding) for finding in findings]})
    if problems:
        raise CheckFailed(
            f"This machine has {plural(problems, 'problem')} to fix before it runs untrusted bots."
        )
