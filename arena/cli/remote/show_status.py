"""Where an entrant stands."""

from collections.abc import Sequence

from arena.cli.console import say
from arena.cli.remote.answers import Quota, Rated, Receipt, Results, Status
from arena.cli.remote.show_receipt import local_time, rate_cells, subject
from arena.cli.show.tables import show_line, show_table
from arena.config.units import show_size
from arena.host.tasks import TaskKind
from arena.report.wording import UNKNOWN, signed
from arena.store.entries import headline
from arena.text import plural

_LATEST = 10
"""How many versions and finished receipts are shown."""
_FAULTS = 5
_LONGEST_REASON = 100


def show_status(status: Status, results: Results | None, url: str) -> None:
    show_line(f"{status.name} in {status.ladder}", "bold")
    say(_standing(status, results, url))
    if status.notice:
        say(f"Notice: {status.notice.rstrip()}")
    _show_allowance(status)
    if status.versions:
        _show_versions(status, results)
    if results:
        _show_opponents(results)
        _show_faults(results, url)
    _show_receipts("Uploads and activations", status.submissions + status.activations)
    _show_receipts("Practice", status.practice)
    if status.receipts:
        say(f"\nFor a verdict in full: arena status RECEIPT --to {url}")


def _standing(status: Status, results: Results | None, url: str) -> str:
    if not status.playing:
        waits = any(each.is_open for each in status.submissions)
        return "You have no accepted version yet." + f" Next: arena submit my_bot --to {url}" * (not waits)
    if status.status != "active":
        return f"Version {status.playing} is {status.status}" + (
            f": {status.reason}" if status.reason else "."
        )
    if not results or results.rating is None:
        return f"Version {status.playing} plays. It has no rating yet."
    rank = f"rank {results.rank}, " if results.rank else ""
    return (
        f"Version {status.playing} plays: {rank}rating {_rating(results)}, {plural(results.games, 'game')}."
    )


def _rating(rated: Rated | None) -> str:
    if rated is None or rated.rating is None or rated.rating_low is None or rated.rating_high is None:
        return UNKNOWN
    return f"{signed(rated.rating)} ± {(rated.rating_high - rated.rating_low) / 2:.0f}"


def _show_allowance(status: Status) -> None:
    if status.deadline:
        minutes = int((status.deadline - status.now).total_seconds() // 60)  # by the host's clock
        days, hours = divmod(minutes // 60, 24)
        left = f"{plural(days, 'day')} {hours} h" if days else f"{hours} h {minutes % 60} min"
        say(f"Deadline: {local_time(status.deadline)}" + f", in {left}" * (minutes >= 0))
    if status.closed:
        show_line(f"Closed: {status.closed}", "yellow")
    quota = status.quota
    submissions, practices = _left(quota.submissions, "submissions"), _left(quota.practice, "practices")
    say(f"Quota for 24 hours: {submissions}, {practices}.")
    say(
        f"Disk: {quota.disk / 2**20:,.1f}MiB of {show_size(quota.max_disk)}. "
        f"An upload can have {show_size(quota.max_upload)}."
    )


def _left(quota: Quota, what: str) -> str:
    return f"{quota.left} of {quota.limit} {what} left" + (
        f" (the next at {local_time(quota.next)})" if quota.next else ""
    )


def _show_versions(status: Status, results: Results | None) -> None:
    rated = {each.version: each for each in results.versions} if results else {}
    latest = status.versions[-_LATEST:]
    shown = [each for each in status.versions[:-_LATEST] if each.version == status.playing] + latest
    rows = (
        (
            f"{each.version}" + " (plays)" * (each.version == status.playing and status.status == "active"),
            local_time(each.submitted),
            _rating(rated.get(each.version)),
            f"{rated[each.version].games:,}" if each.version in rated else UNKNOWN,
        )
        for each in shown
    )
    _show_heading("Versions", len(status.versions) - len(shown))
    show_table(("Version", "Submitted", "Rating", "Games"), rows, keys=("Version", "Submitted"))


def _show_opponents(results: Results) -> None:
    rows = [
        (
            *(f"{each.opponent}@{each.version}", f"{each.games:,}", f"{each.wins:,}"),
            *rate_cells(each.rate, each.rate_low, each.rate_high),
        )
        for each in results.opponents
    ]
    if rows:
        _show_heading(f"Results of version {results.version}")
        show_table(("Opponent", "Games", "Wins", "Win%", "95% interval"), rows, words=["Opponent"])


def _show_faults(results: Results, url: str) -> None:
    if counts := ", ".join(f"{count:,} {kind}" for kind, count in results.faults.items() if count):
        _show_heading(f"Faults of version {results.version}: {counts}")
        for fault in results.fault_list[:_FAULTS]:
            say(f"{url}/games/{fault.game}  {fault.fault} at turn {fault.turn}: {headline(fault.cause)}")
        say(f"For the tracebacks: arena logs --to {url}")


def _show_receipts(heading: str, receipts: Sequence[Receipt]) -> None:
    receipts = sorted(receipts, key=lambda each: each.received)
    shown = [each for each in receipts[:-_LATEST] if each.is_open] + receipts[-_LATEST:]
    if shown:
        _show_heading(heading, len(receipts) - len(shown))
        rows = ((each.id, local_time(each.received), subject(each), _state(each)) for each in shown)
        headings = ("Receipt", "Received", "For", "State")
        show_table(headings, rows, keys=headings[:2], words=headings[2:])


def _state(receipt: Receipt) -> str:
    if receipt.state == "refused":
        if receipt.machine_fault:
            return "not checked: the host's fault, so it cost no quota"
        reason = headline(receipt.reason)
        return f"refused: {reason[:_LONGEST_REASON]}" + "..." * (len(reason) > _LONGEST_REASON)
    if receipt.state == "accepted":
        return "played" if receipt.kind is TaskKind.PRACTICE else f"accepted: version {receipt.version}"
    if receipt.state == "received" and receipt.machine_fault:
        return "held up by the host, which will retry it"
    return f"number {receipt.place} in the queue" if receipt.place else receipt.state


def _show_heading(heading: str, left_out: int = 0) -> None:
    show_line()
    show_line(heading + f" (--json has {left_out:,} more)" * bool(left_out), "bold")
