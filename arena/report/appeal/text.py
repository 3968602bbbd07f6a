"""An entrant's report, as Markdown that also reads well as plain text."""

import textwrap
from collections.abc import Collection, Iterator, Mapping

from arena.config.terms import show_limits
from arena.report.appeal.appeal import Appeal, moment
from arena.report.sheets import markdown_table, markdown_text
from arena.report.standings.marks import points_text
from arena.report.standings.standings import Row
from arena.report.wording import milliseconds, percent, percent_range, rules_in_brief, signed
from arena.store.entries import EntryStatus
from arena.text import plural

FAULTS_SHOWN = 20


def appeal_text(appeal: Appeal, logs: Collection[str]) -> str:
    """`logs` are the paths of the log files that go with it."""
    title = f"# {markdown_text(appeal.entry.shown)} in {markdown_text(appeal.standings.name or '')}"
    parts = [
        title,
        *_result(appeal),
        *_mark(appeal),
        *_submissions(appeal),
        *_faults(appeal),
        *_losses(appeal),
    ]
    parts += [*_terms(appeal), *_files(appeal, logs)]
    return "\n\n".join(part.rstrip("\n") for part in parts) + "\n"


def _mark(appeal: Appeal) -> Iterator[str]:
    if mark := appeal.mark:
        yield "## Mark"
        most = points_text(mark.out_of)
        yield "There is no mark." if mark.points is None else f"{points_text(mark.points)} of {most} points."
        yield "".join(f"- {markdown_text(line)}\n" for line in mark.explanation)


def _result(appeal: Appeal) -> Iterator[str]:
    row, entry = appeal.page.row, appeal.entry
    figures = row.figures
    facts = {"Team": entry.team or "", **dict(entry.columns)}
    facts["Status"] = row.status.value + (f": {row.reason}" if row.status is not EntryStatus.ACTIVE else "")
    if row.rank:
        field = sum(other.rank is not None for other in appeal.standings.rows)
        facts["Rank"] = f"{row.rank} of {field}" + (f", {row.detail}" if row.detail else "")
    if figures.games and figures.win_rate:
        won = f"{figures.wins:,} of {plural(figures.games + figures.forfeits, 'game')}"
        facts |= {
            "Version": str(row.bot.number),
            "Rating": _rating(row),
            "Won": f"{won}, {percent(figures.win_rate.value)}",
            "Extra wins from lucky cards": signed(row.luck)
            + " (the rating is luck-adjusted)" * bool(row.rating),
            "Thinking": f"{milliseconds(figures.mean_time)} ms per decision on average, "
            f"{milliseconds(figures.worst_time)} ms at most",
        }
    if figures.forfeits:
        facts["Forfeited without play"] = plural(figures.forfeits, "game") + ", counted as lost"
    if appeal.page.uncounted:
        why = (
            "since it was withdrawn"
            if row.status is EntryStatus.WITHDRAWN
            else "played with withdrawn bots, and left out of these figures"
        )
        facts["No longer counted"] = f"{plural(appeal.page.uncounted, 'game')}, {why}"
    yield _list(facts | {"Matches were voided": "; ".join(appeal.voided)})
    if appeal.page.opponents:
        yield "## Results by opponent"
        rows = [
            [
                other.brief,
                *(f"{count:,}" for count in (met.games, met.wins, met.losses)),
                *((percent(met.rate.value), percent_range(met.rate)) if met.rate else ("", "")),
            ]
            for other, met in appeal.page.opponents
        ]
        headings = ["Opponent", "Games", "Won", "Lost", "Share", "95% interval"]
        yield markdown_table(headings, rows, words=["Opponent"])


def _rating(row: Row) -> str:
    if rating := row.rating:
        return f"{signed(rating.value)} (95% interval: {signed(rating.low)} to {signed(rating.high)})"
    return "none" if row.status is EntryStatus.WITHDRAWN else "unknown"


def _submissions(appeal: Appeal) -> Iterator[str]:
    yield "## Submissions"
    rows = [[str(each.number), moment(each.submitted), each.digest] for each in appeal.entry.versions]
    if rows:
        yield markdown_table(["Version", "Submitted", "Hash"], rows, words=["Submitted", "Hash"])
    elif not appeal.refusals:
        yield "None."
    for refusal in appeal.refusals:
        yield (
            f"Refused at {moment(refusal.submitted)}"
            + f", hash {refusal.digest}" * bool(refusal.digest)
            + ":"
        )
        yield textwrap.indent(refusal.reason, "    ")


def _faults(appeal: Appeal) -> Iterator[str]:
    if not appeal.entry.versions:
        return
    yield "## Faults"
    if not appeal.faults:
        yield "None."
        return
    more = f" These are the first {FAULTS_SHOWN}." * (len(appeal.faults) > FAULTS_SHOWN)
    yield f"{plural(len(appeal.faults), 'fault')}.{more}"
    rows = [
        [fault.game, str(fault.bot.number), str(fault.turn), fault.kind, fault.cause]
        for fault in appeal.faults[:FAULTS_SHOWN]
    ]
    yield markdown_table(
        ["Game", "Version", "Turn", "Fault", "Cause"], rows, words=["Game", "Fault", "Cause"]
    )


def _losses(appeal: Appeal) -> Iterator[str]:
    if appeal.losses:
        yield "## Some lost games"
        rows = [[game.id, ", ".join(bot.brief for bot in game.by_place)] for game in appeal.losses]
        yield markdown_table(["Game", "Places, best first"], rows, words=["Game", "Places, best first"])


def _terms(appeal: Appeal) -> Iterator[str]:
    standings, settings = appeal.standings, appeal.standings.settings
    yield "## Settings"
    yield _list(
        {
            "Rules": rules_in_brief(settings.rules),
            "Seats": str(settings.seats),
            "Limits": _pairs(show_limits(settings.limits)),
            "Penalties": _pairs(vars(settings.penalties)),
            "Sandbox": standings.sandbox or "",
            "Seed hash": standings.seed_hash or "",
        }
    )
    yield from appeal.loosened


def _files(appeal: Appeal, logs: Collection[str]) -> Iterator[str]:
    files = ["`report.json`: all of this, for programs"]
    files += [f"`{log}`: what that version printed, with its tracebacks" for log in logs]
    if appeal.faults:
        files.append("`faults.csv`: every fault")
    if appeal.faults or appeal.losses:
        files.append("`replays/`: the games named above, to step through in a browser")
        files.append(
            "`replays.jsonl`: those games, and every other game with a fault. "
            "`arena replay ID --from replays.jsonl` shows one. Once the seed is revealed, "
            "`arena verify --from replays.jsonl --seed SEED` checks them all"
        )
    yield "## Files"
    yield "".join(f"- {line}.\n" for line in files)


def _pairs(values: Mapping[str, object]) -> str:
    return ", ".join(f"{key} {value}" for key, value in values.items())


def _list(facts: Mapping[str, str]) -> str:
    return "".join(
        f"- {markdown_text(name)}: {markdown_text(fact)}\n" for name, fact in facts.items() if fact
    )
