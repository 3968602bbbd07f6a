"""The bots that `arena new` writes. Their files have `.txt` added, so that no tool takes them for ours."""

from importlib.resources import files
from pathlib import Path

from arena.bots.examples import reserved_names
from arena.bots.starter.languages import LANGUAGES
from arena.config.bots import check_name
from arena.config.new_files import write_new
from arena.data import shipped
from arena.errors import InputError


def starter_files(language: str = "python") -> dict[str, bytes]:
    folder = files(__name__) if language == "python" else files(__name__) / language
    # Packaging tools leave out or obey hidden files, so those are kept without their dot.
    found = {name: (folder / f"{name.lstrip('.')}.txt").read_bytes() for name in LANGUAGES[language].files}
    if language != "python":
        found["arena.proto"] = (shipped("proto") / "arena/v1/arena.proto").read_bytes()
    return found


def write_starter(folder: Path, language: str = "python") -> None:
    """Nothing is ever overwritten."""
    if language not in LANGUAGES:
        *others, last = LANGUAGES
        raise InputError(
            f'there is no starter bot in "{language}". Use --language {", ".join(others)} or {last}. '
            "A bot in any other language speaks gRPC itself, as docs/protocol.md explains."
        )
    check_name(folder.resolve().name)
    if str(folder) in reserved_names():
        raise InputError(f'"{folder}" is the name of an example bot. Choose another name.')
    if folder.suffix.lower() == ".py":
        option = "" if language == "python" else f" --language {language}"
        raise InputError(
            f"a new bot is a folder. Leave out the .py: arena new {folder.with_suffix('')}{option}"
        )
    try:
        write_new(folder, starter_files(language))
    except NotADirectoryError:
        raise InputError(f"{folder} cannot be created: a file is in the way. Choose another name.") from None
    except FileExistsError as error:
        raise InputError(
            f"{error.filename} already exists, and was not changed. Choose another name."
        ) from None
