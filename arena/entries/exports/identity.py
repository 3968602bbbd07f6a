"""Which entry a student's hand-in belongs to. The course system's id decides, never a person's name."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import chain, count

from arena.config.bots import MAX_NAME, ListedBot, check_name, without_suffix
from arena.config.ladder import LadderConfig
from arena.entries.exports import blackboard, canvas, gradescope, moodle
from arena.entries.submission import Submission
from arena.errors import InputError
from arena.store.entries import Entry, Student
from arena.text import Notify, printable, some_of

_Keys = Iterable[Hashable]


def student_in_file(name: str) -> Student | None:
    """Of one file from an export that has no folders."""
    if "_assignsubmission_" in name:
        return moodle.student_in(name)
    return blackboard.student_in(name) or canvas.student_in(name)


def usable_name(text: str) -> str:
    """One student's odd name must not stop the class."""
    try:
        return check_name(text)
    except InputError:
        return check_name(re.sub(r"[@()\s]+", " ", printable(text))[: MAX_NAME - 10].strip() or "unnamed")


def identify(
    submissions: Sequence[Submission], entries: Sequence[Entry], ladder: LadderConfig, notify: Notify
) -> list[Submission]:
    """Gives each the name of the entry that its student has already, or else a name that is free."""
    students = {at: each for at, each in enumerate(submissions) if each.student and each.by_student}
    if len(submissions) == 1 and not students:
        submissions = [_lone_file(submissions[0], entries)]
    typed = {each.name for at, each in enumerate(submissions) if at not in students}
    free = [each for each in entries if not (each.listed or {each.name, each.shown} & typed)]
    with_id, without = [e for e in free if e.student], [e for e in free if not e.student]
    found: dict[int, Entry] = {}

    def pair(
        candidates: list[Entry], theirs: Callable[[Entry], _Keys], ours: Callable[[Submission], _Keys]
    ) -> None:
        by_key = defaultdict[Hashable, list[Entry]](list)
        for entry in candidates:
            for key in theirs(entry):
                by_key[key].append(entry)
        claimed = {entry.name for entry in found.values()}
        for at, each in students.items():
            fitting = [entry for key in ours(each) for entry in by_key[key] if entry.name not in claimed]
            if fitting and at not in found:
                found[at] = max(fitting, key=_last_accepted)
                claimed.add(found[at].name)

    pair(with_id, lambda entry: [(entry.student, entry.name)], lambda each: [(each.student, each.name)])
    pair(with_id, lambda entry: _members(entry.student), lambda each: _members(each.student))
    # An entry that was made with no id is named after the student's folder or file.
    pair(without, lambda entry: {entry.name, entry.shown}, lambda each: [*_paths(each), each.name])
    # A gradebook has a Moodle group's name, and not its id.
    pair([each for each in without if not each.versions], lambda entry: [entry.name], _group_name)
    sure = set(found)
    pair(without, _students_in, lambda each: [each.student])
    if guessed := [f"{students[at].name} is {found[at].shown}" for at in found.keys() - sure]:
        notify(f"Matched by the id in the entrant's name: {some_of(sorted(guessed), 10)}.")

    names = chain(typed, (bot.name for bot in ladder.bots if isinstance(bot, ListedBot)))
    taken = {name.casefold() for name in chain(names, *((each.name, each.shown) for each in entries))}
    named = list(submissions)
    for at, each in students.items():
        if at in found:
            named[at] = replace(each, name=found[at].name)
        else:
            named[at] = replace(each, name=_free_name(each.name, taken))
            taken.add(named[at].name.casefold())
    return _with_ids_once(named, entries, notify)


def _lone_file(each: Submission, entries: Sequence[Entry]) -> Submission:
    """One file of an export goes to its student, if the ladder knows the id."""
    student = student_in_file(each.path.name) if each.by_student and each.path else None
    if not student or any(entry.name == each.name for entry in entries):
        return each
    return next((replace(each, name=entry.name) for entry in entries if entry.student == student), each)


def _with_ids_once(
    submissions: Sequence[Submission], entries: Sequence[Entry], notify: Notify
) -> list[Submission]:
    """No two entries have one id, and a roster does not change an entry's id."""
    holders = {entry.student: entry for entry in entries if entry.student}
    names = {student: (entry.name, entry.shown) for student, entry in holders.items()}
    known = {name for both in names.values() for name in both}
    kept = []
    for each in submissions:
        holder = names.setdefault(each.student, (each.name, each.name)) if each.student else None
        is_twice = holder and each.name not in holder
        if holder and is_twice and each.by_student:
            notify(
                f"{each.name} has the same id as {holder[1]}. If they are one student, withdraw one of them."
            )
        kept.append(
            replace(each, student=None) if is_twice or (each.name in known and not each.by_student) else each
        )
    return kept


def _last_accepted(entry: Entry) -> float:
    """File by file, a student's receipt and helpers became entries too, which were refused."""
    return entry.versions[-1].submitted if entry.versions else 0.0


def _free_name(name: str, taken: set[str]) -> str:
    others = (f"{name[: MAX_NAME - 10]} ({number})" for number in count(2))
    return next(each for each in chain([name], others) if each.casefold() not in taken)


def _members(student: Student | None) -> list[Student]:
    """A Gradescope group stays the same entrant when somebody joins or leaves it."""
    if student and student.system == "gradescope":
        return [student._replace(id=each) for each in student.id.split(gradescope.GROUP_SEPARATOR)]
    return [student] if student else []


def _group_name(each: Submission) -> list[str]:
    return [each.name.rpartition("_")[0]] if each.student and each.student.system == "moodle" else []


def _paths(each: Submission) -> list[str]:
    paths = each.hand_in.paths if each.hand_in else []
    return [usable_name(name) for path in paths for name in (path, without_suffix(path))]


def _students_in(entry: Entry) -> set[Student | None]:
    return {system.student_in(entry.name) for system in (moodle, canvas, blackboard)}
