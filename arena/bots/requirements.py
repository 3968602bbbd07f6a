"""Reads `requirements.txt` as pip, uv, Poetry and conda write it.

Only names and versions are kept, since anything else may run code or fetch from an address of the bot's.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from arena.config.encoding import decode_text
from arena.errors import InputError

MAX_REQUIREMENTS = 100
MAX_BYTES = 2**20
"""With hashes, one package can take 20 KiB."""
_MAX_TEXT = 64 * 2**10  # of what is left to be parsed, which is slow
_MAX_LINE = 2000
_MAX_BRACKETS = 150  # markers are parsed by recursion
# pip takes a line for a file's name if it ends so, even where that is part of a version.
_ARCHIVE = re.compile(r"\.(whl|zip|tar|t?gz|t?bz2?|t?xz|t?lz|lzma)\b", re.IGNORECASE)

# Every sandbox has the SDK, and a package index may hold a stranger's work under these names.
_PROVIDED = {"uno-arena", "arena-sdk"}
_PHANTOM = "pkg-resources==0.0.0"  # Ubuntu's pip has frozen this, though no index has it
_HASH = re.compile(r"\s--hash[=\s]\s*\w+:\w+")
_INDEX_OPTION = re.compile(
    r"(-[if]|--(index-url|extra-index-url|find-links|trusted-host|no-binary|only-binary|use-feature)[=\s]).*"
    r"|--(no-index|pre|prefer-binary|require-hashes)"
)
_LOCAL = re.compile(r"file:|[./\\~]|[A-Za-z]:[\\/]")
_NAMED_LOCATION = re.compile(r"([\w.-]+(\[[\w\s,.-]*\])?)\s*@")
_WHEEL = re.compile(r"-(any|\w+_\w+)\.whl$")
_ARCHIVE = re.compile(r"\.(whl|zip|tgz|tar(\.\w+)?)$")
# Where conda built a package, and where Poetry kept its wheel. pip freezes these in place of the version.
_INSTALLER_FOLDER = re.compile(r"_\d{10,13}/work(/|$)|/pypoetry/")
_CONDA_LINE = re.compile(r"(?P<name>[\w.-]+)=(?P<version>\w[\w.+!*]*)(=(?P<build>[\w.+]+))?", re.ASCII)
_CONDA_PYTHON_BUILD = re.compile(r"(^|_)(py|np\d+py)")
_CONDA_ONLY = {"python", "pip", "wheel", "numpy-base", "mkl-fft", "mkl-random", "mkl-service"}
_CONDA_NAMES = {
    "brotli-python": "brotli",
    "matplotlib-base": "matplotlib",
    "msgpack-python": "msgpack",
    "py-xgboost": "xgboost",
    "python-flatbuffers": "flatbuffers",
    "python-tzdata": "tzdata",
    "pytorch": "torch",
}
_NOT_PLAIN = "is not a plain name and version, such as numpy==2.1.3."


def read_requirements(content: bytes) -> tuple[str, ...]:
    """The requirements, sorted and spelt one way, so that equal lists share their wheels."""
    if len(content) > MAX_BYTES:
        raise InputError(f"requirements.txt is larger than the limit of {MAX_BYTES >> 20} MiB.")
    found: set[str] = set()
    lines = list(_lines(decode_text(content, "requirements.txt")))
    if sum(len(line) for _, line in lines) > _MAX_TEXT:
        raise InputError(f"requirements.txt is over {_MAX_TEXT >> 10} KiB, not counting hashes and comments.")
    for number, line in lines:
        try:
            requirement = _read_line(line)
        except InputError as error:
            shown = re.sub(r"(?<=://)\S*@|(?<=\?)\S+", "...", line[:_MAX_LINE])  # it may hold a password
            raise InputError(f'requirements.txt:{number}: "{shown[:80]}" {error}') from None
        if requirement and requirement.name not in _PROVIDED and str(requirement) != _PHANTOM:
            found.add(str(requirement))
        if len(found) > MAX_REQUIREMENTS:
            raise InputError(
                f"requirements.txt names over {MAX_REQUIREMENTS} packages. "
                "List only those that the bot imports."
            )
    return tuple(sorted(found))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line, joined to those that continue it, with no comment or hash."""
    parts: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        line = re.sub(r"(^|\s)#.*", "", line).rstrip()
        parts.append(line.removesuffix("\\"))
        if not line.endswith("\\"):
            if whole := _HASH.sub("", "".join(parts)).strip():
                yield number - len(parts) + 1, whole
            parts = []


def _read_line(line: str) -> Requirement | None:
    """None if it asks for nothing from the index."""
    if len(line) > _MAX_LINE:
        raise InputError(f"is longer than {_MAX_LINE:,} characters.")
    # What is editable is the author's own project, or the arena.
    if _INDEX_OPTION.fullmatch(line) or re.match(r"-e|--editable[=\s]", line):
        return None
    if re.match(r"-[rc]|--(requirement|constraint)\b", line):
        raise InputError("names another file. Copy that file's lines here instead.")
    if line.startswith("List of packages in environment:"):  # mamba's heading
        return None
    if line == "@EXPLICIT":
        raise InputError("begins a list of addresses. Write the file with `conda list --export` instead.")
    if conda := _CONDA_LINE.fullmatch(line):
        return _from_conda(conda["name"], conda["version"], conda["build"])
    wanted, semicolon, marker = line.partition(";")
    named = _NAMED_LOCATION.match(wanted)
    location = wanted[named.end() if named else 0 :].strip()
    if named or _LOCAL.match(location) or "://" in location or _WHEEL.search(location):
        return _from_location(named[1] if named else "", unquote(location), semicolon + marker)
    return _parse(line)


def _from_conda(name: str, version: str, build: str | None) -> Requirement | None:
    """`conda list --export` also lists C libraries, which only their builds' names tell apart."""
    name = canonicalize_name(name)
    if name in _CONDA_ONLY or (build and not _CONDA_PYTHON_BUILD.search(build)):
        return None
    if not build:  # To conda, numpy=2.1 means any 2.1.x.
        version = version.rstrip(".*") + ".*"
    return _parse(f"{_CONDA_NAMES.get(name, name)}=={version}")


def _from_location(name: str, location: str, marker: str) -> Requirement | None:
    """The location itself is never read."""
    file = re.split(r"[/\\]", location.partition("#")[0].rstrip("/"))[-1]
    called = canonicalize_name(name.partition("[")[0])
    if called in _PROVIDED or (not name and re.match(r"uno[-_]arena\b", file)):
        return None
    local = _LOCAL.match(location)
    if local and name and _INSTALLER_FOLDER.search(location):
        with suppress(ValueError):
            name += f"=={parse_wheel_filename(file)[1]}"
        return _parse(name + marker)
    if local and not _ARCHIVE.search(file):  # The author's own folder. On an index, its name is a stranger's.
        return None
    raise InputError(
        f"{_NOT_PLAIN} Packages come only from the package index, never from a file or an address. "
        "Write the package's name, or copy its code into the bot's folder."
    )


def _parse(text: str) -> Requirement:
    if re.search(r"\s-|\$|\\", text) or text.count("(") > _MAX_BRACKETS:
        raise InputError(_NOT_PLAIN)
    try:
        requirement = Requirement(" ".join(text.split()))
    except InvalidRequirement:
        raise InputError(_NOT_PLAIN) from None
    if requirement.url or any(part.operator == "===" for part in requirement.specifier):
        raise InputError(_NOT_PLAIN)
    if _ARCHIVE.search(str(requirement.specifier)):
        raise InputError(_NOT_PLAIN)
    # With its dots, pip would take a name such as `setup.zip` for a file to build.
    requirement.name = canonicalize_name(requirement.name)
    return requirement
