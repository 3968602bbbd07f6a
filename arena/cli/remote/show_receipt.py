"""A receipt, its place in the queue, and its verdict. Each word in them is the host's, and stays text."""

from datetime import datetime

from arena.cli.console import say
from arena.cli.remote.answers import Receipt
from arena.cli.show.tables import show_line, show_table
from arena.host.tasks import TaskKind
from arena.report.wording import UNKNOWN, percent


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S %Z}"


def rate_cells(rate: float | None, low: float | None, high: float | None) -> tuple[str, str]:
    if rate is None or low is None or high is None:
        return UNKNOWN, UNKNOWN
    return percent(rate), f"{percent(low)} to {percent(high)}"


def subject(receipt: Receipt) -> str:
    what = receipt.filename or f"version {receipt.version}"
    return {TaskKind.PRACTICE: "practice with ", TaskKind.ACTIVATION: "activating "}.get(
        receipt.kind, ""
    ) + what


def receipt_text(receipt: Receipt) -> str:
    text = f"Receipt {receipt.id} for {subject(receipt)}, at {local_time(receipt.received)}"
    return text + f"\nsha256: {receipt.sha256}" * bool(receipt.sha256)


def progress_text(receipt: Receipt) -> str:
    """Of a receipt with no verdict yet."""
    if receipt.state == "checking":
        return "It is being played." if receipt.kind is TaskKind.PRACTICE else "It is being checked."
    if receipt.machine_fault and receipt.reason:
        return f"It is held up, and the host will retry it: {receipt.reason}"
    return f"It is number {receipt.place} in the queue." if receipt.place else "It is in the queue."


def show_verdict(receipt: Receipt, url: str, *, whole_log: bool = False) -> None:
    if receipt.is_open:
        say(progress_text(receipt))
    elif receipt.state == "refused":
        _show_refusal(receipt)
    elif receipt.kind is TaskKind.PRACTICE:
        _show_practice(receipt, url)
    elif receipt.kind is TaskKind.ACTIVATION:
        show_line(f"Activated version {receipt.version}, with the games that it has.", "bold green")
    else:
        show_line(f"Accepted as version {receipt.version}.", "bold green")
    if receipt.log.strip() and whole_log:
        say(f"\nIts log:\n{receipt.log.rstrip()}")
    elif receipt.log.strip():
        say(f"\nTo see what it printed: arena status {receipt.id} --to {url}")


def _show_refusal(receipt: Receipt) -> None:
    if receipt.machine_fault:
        show_line("Not checked, through no fault of yours. It cost no quota.", "bold yellow")
    else:
        show_line("Refused.", "bold red")
    say(receipt.reason.rstrip())


def _show_practice(receipt: Receipt, url: str) -> None:
    show_line("Practice games, which do not count in the standings:")
    rows = (
        (
            *(each.opponent, f"{each.games:,}", f"{each.wins:,}"),
            *rate_cells(each.win_rate, each.win_rate_low, each.win_rate_high),
            f"{each.faults:,}",
        )
        for each in receipt.results
    )
    show_table(("Opponent", "Games", "Wins", "Win%", "95% interval", "Faults"), rows, words=["Opponent"])
    for each in receipt.results:
        if each.problems or each.replays:
            show_line()
            show_line(f"Against {each.opponent}", "bold")
        for problem in each.problems:
            say(problem.rstrip())
        for replay in each.replays:
            say(f"Replay of a {replay.why}: {url}/me/receipts/{receipt.id}/games/{replay.id}")
