import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import notice, print_json, say
from arena.cli.options import DEFAULT_LADDER, JsonOption, LadderOption
from arena.errors import InputError
from arena.system.pipes import has_input
from arena.text import plural

if TYPE_CHECKING:
    from arena.host.names import Erasure

app = typer.Typer()

_PIPE_SECONDS = 2.0
"""A script may leave its input open, and never write to it."""
_OUT_OF_REACH = (
    "Not changed: earlier backups, exports and reports, the ladder file, rosters, and the submitted files.",
    "Submitting a roster or a course export that has this entrant would enter them again.",
    "To clean an earlier site, run `arena site DIR` again, and publish that.",
    "To clean the feedback for all, run `arena report --all DIR` again.",
)


@app.command()
def erase(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A bot on the ladder, or an invited entrant.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    ladder: LadderOption = DEFAULT_LADDER,
    as_json: JsonOption = False,
) -> None:
    """Remove an entrant's name, code, logs and games for good.

    It shows what will go, and asks. If it is interrupted, run it again.
    """
    from arena.host import names

    erasure = names.survey(ladder, name)
    if erasure and not yes:
        _ask(erasure)
    if erasure:
        names.erase(erasure)
    images, about_images = names.finish(ladder)
    remarks = [*(erasure.remarks if erasure else ()), *about_images, *_OUT_OF_REACH]
    if as_json:
        holdings = [each.to_dict() for each in erasure.holdings] if erasure else []
        facts = {"bot": erasure.name if erasure else name, "account": bool(erasure and erasure.invited)}
        print_json(facts | {"ladders": holdings, "images": images, "remarks": remarks})
        return
    if erasure:
        say("\n".join([f"Erased {erasure.name}:", *_what_goes(erasure)]))
    else:
        say(f'No bot is named "{name}" now. An erasure that was interrupted has been completed.')
    if images:
        say(f"  Docker: {plural(images, 'image')}")
    say("\n".join(remarks))


def _what_goes(erasure: "Erasure") -> list[str]:
    lines = [
        f"  {each.ladder.path}: the name and roster cells, {plural(len(each.digests), 'version')} with logs, "
        f"{plural(each.refusals, 'refusal')} and {plural(each.games, 'game')}"
        for each in erasure.holdings
    ]
    return lines + ["  The host: the token, uploads, receipts and practice games"] * erasure.invited


def _ask(erasure: "Erasure") -> None:
    notice("\n".join([f"This erases {erasure.name}, and cannot be undone:", *_what_goes(erasure)]))
    if any(each.games for each in erasure.holdings):
        notice("Its opponents lose those games too. Decided rounds and stages stand.")
    print("Erase? [y/N] ", end="", file=sys.stderr, flush=True)
    answer = _answer()
    if not (answer and sys.stdin.isatty()):
        notice("")
    if not answer:
        raise InputError("nothing was erased, since nobody answered.", advice="--yes skips the question.")
    if answer.strip().lstrip("\ufeff").casefold() not in ("y", "yes"):
        raise InputError("nothing was erased.")


def _answer() -> str:
    """Empty if there is none."""
    if sys.stdin is None:
        return ""
    with suppress(OSError, ValueError):  # an input that is no file cannot be watched
        if not sys.stdin.isatty() and not has_input(sys.stdin.fileno(), _PIPE_SECONDS):
            return ""
    with suppress(OSError, ValueError):
        return str(sys.stdin.readline(100))
    return ""
