"""What became of the bots that were submitted."""

from collections.abc import Sequence
from pathlib import Path

from arena.cli.console import say
from arena.config.location import for_ladder
from arena.entries.reasons import real_reason
from arena.entries.submission import Receipt
from arena.text import plural, printable, some_of

_MOST_NAMED = 5


def show_summary(
    receipts: Sequence[Receipt], skipped: Sequence[str], ladder: Path, sandbox: str | None, *, running: bool
) -> None:
    refused = [receipt for receipt in receipts if receipt.refusal]
    changed = sum(receipt.changed for receipt in receipts)
    left_out = sum(receipt.left_out for receipt in receipts)
    accepted = len(receipts) - len(refused) - left_out
    if len(receipts) > 1:
        counts = {
            "submitted": changed,
            "unchanged": accepted - changed,
            "left out as withdrawn": left_out,
            "refused": len(refused),
        }
        parts = [f"{count:,} {what}" for what, count in counts.items() if count]
        say(f"\n{plural(len(receipts), 'entry', 'entries')}: {', '.join(parts)}{':' if refused else '.'}")
        for receipt in refused:
            say(f"  {receipt.name}: {real_reason(receipt.refusal)}")
        if refused:
            say(f"`{for_ladder('arena report NAME DIR', ladder)}` writes the full reason for a refusal.")
    _show_files(receipts, skipped)
    if any(receipt.readable for receipt in refused):
        say("With --force, a bot that fails the check plays anyway, and is penalised for its faults.")
    others_stand = bool(refused and accepted)
    if others_stand:
        say("The other entries are on the ladder. The exit code is 3 because some were refused.")
    if running and changed:
        say("The run in progress will notice the change.")
    elif not running and (changed or others_stand):
        say(f"Next: {for_ladder('arena run', ladder)}" + (f" --sandbox {sandbox}" if sandbox else ""))


def _show_files(receipts: Sequence[Receipt], skipped: Sequence[str]) -> None:
    """A few lines, however large the class is."""
    if len(receipts) > 1 and (late := [receipt.name for receipt in receipts if receipt.late]):
        say(f"Marked late: {some_of(late, _MOST_NAMED)}.")
    unused = [
        printable(path) + f" ({receipt.name})" * (len(receipts) > 1)
        for receipt in receipts
        for path in receipt.unused
    ]
    if unused:
        more = " --json lists them all." * (len(unused) > _MOST_NAMED)
        say(f"Not used, as no part of a bot: {some_of(unused, _MOST_NAMED)}.{more}")
    if skipped:
        say(
            f"Skipped, as no student's in the export: {some_of(skipped, 2 * _MOST_NAMED)}. "
            "If one is a bot, submit it on its own."
        )
