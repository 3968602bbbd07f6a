"""Reads `requirements.txt`. It allows only names and versions, since anything else may run code."""

import re

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from arena.config.encoding import decode_text
from arena.errors import InputError

MAX_REQUIREMENTS = 100
MAX_BYTES = 64 * 2**10
_MAX_LINE = 300
# pip takes a line for a file's name if it ends so, even where that is part of a version.
_ARCHIVE = re.compile(r"\.(whl|zip|tar|t?gz|t?bz2?|t?xz|t?lz|lzma)\b", re.IGNORECASE)

# Every sandbox has the SDK, and a package index may hold a stranger's work under these names.
_PROVIDED = {"uno-arena", "arena-sdk"}


def read_requirements(content: bytes) -> tuple[str, ...]:
    """The requirements, sorted and spelt one way, so that equal lists share their wheels."""
    if len(content) > MAX_BYTES:
        raise InputError(f"requirements.txt is larger than the limit of {MAX_BYTES >> 10} KiB.")
    found = set()
    for number, line in enumerate(decode_text(content, "requirements.txt").split("\n"), 1):
        if text := re.sub(r"(^|\s)#.*", "", line).strip():
            requirement = _parse(text, number)
            if requirement.name not in _PROVIDED:
                found.add(str(requirement))
    if len(found) > MAX_REQUIREMENTS:
        raise InputError(f"requirements.txt names over {MAX_REQUIREMENTS} packages. List only the bot's own.")
    return tuple(sorted(found))


def _parse(text: str, number: int) -> Requirement:
    refusal = InputError(
        f'requirements.txt:{number}: "{text[:80]}" is not a plain name and version, such as numpy==2.1.3. '
        "Options, paths and URLs are not allowed."
    )
    if len(text) > _MAX_LINE or re.search(r"\s-|\$|\\", text):
        raise refusal
    try:
        requirement = Requirement(" ".join(text.split()))
    except InvalidRequirement:
        raise refusal from None
    if requirement.url or any(part.operator == "===" for part in requirement.specifier):
        raise refusal
    if _ARCHIVE.search(str(requirement.specifier)):
        raise refusal
    # With its dots, pip would take a name such as `setup.zip` for a file to build.
    requirement.name = canonicalize_name(requirement.name)
    return requirement
