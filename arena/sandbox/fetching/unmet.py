"""Tells an author why pip found no wheels. pip itself says "No matching distribution" for every cause."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.version import Version

# A bot's own copy of these would be imported in place of the SDK's, which needs at least this much.
MIN_VERSIONS = {"grpcio": "1.68.1", "protobuf": "5.28.1"}
_WHEELS_ONLY = "Only packages that have a wheel can be used."
_MOST_NAMED = 3


class Unmet(NamedTuple):
    """A requirement at which pip gave up."""

    name: str
    wanted: str
    """With its versions, such as `numpy>=2`."""
    parent: str
    """The package that needs it, or nothing if the bot lists it."""
    on_index: bool
    """Whether an index has any file of that name."""
    newest: str
    """Of the versions that have a suitable wheel, if any has."""
    has_wheel: bool
    """Whether a version that is wanted has one."""


def explain(causes: Sequence[Unmet], system: str) -> str:
    """`system` is what the wheels must suit, such as `Linux wheel for Python 3.12`."""
    first = next((each for each in causes if not each.has_wheel), causes[0])
    subject = f"{first.wanted}, which {first.parent} needs," if first.parent else first.wanted
    line = f"the line for {first.parent}" if first.parent else "that line"
    if old := next((each for each in causes if _is_too_old(each)), None):
        provided = f"{old.name} is provided, since the SDK needs {MIN_VERSIONS[old.name]} or newer."
        if old.parent:
            return f"{old.parent} needs {old.wanted}, but {provided} Ask for a newer {old.parent}."
        return f"{provided} Remove the line {old.wanted}."
    if first.has_wheel:
        named = [each.wanted + f" (for {each.parent})" * bool(each.parent) for each in causes[:_MOST_NAMED]]
        return f"no version meets {' and '.join(named)}. Remove the version numbers."
    if not first.newest and first.name.replace("-", "_") in sys.stdlib_module_names:
        return f"{first.name} is a part of Python. Remove {line}."
    if not first.on_index:
        return f"{subject} is not on the package index. Correct or remove {line}."
    if "+" in first.wanted:
        return (
            f"{subject} is from another package index, and the ones that this file names are not used. "
            "Ask the organiser to set `package_index`."
        )
    if first.newest:
        return f"{subject} has no {system}, but version {first.newest} has. Change the version on {line}."
    return f"{subject} has no {system}. {_WHEELS_ONLY} If the bot does not import it, remove {line}."


def _is_too_old(cause: Unmet) -> bool:
    """Whether it rules out the SDK's oldest version, and every later one."""
    if cause.name not in MIN_VERSIONS:
        return False
    wanted, oldest = Requirement(cause.wanted).specifier, Version(MIN_VERSIONS[cause.name])
    upper = [
        part for part in wanted if part.operator in ("<", "<=", "==", "~=") and not part.contains(oldest)
    ]
    return any(Version(part.version.rstrip(".*")) <= oldest for part in upper)
