"""How a bot is started: by the `command` of its `bot.yaml`, by its `Dockerfile`, or by the SDK."""

import shlex
from dataclasses import dataclass
from pathlib import PurePosixPath

from arena import system
from arena.bots.package import Files
from arena.bots.requirements import read_requirements
from arena.config.document import MAX_BYTES, parse_yaml
from arena.config.encoding import decode_text
from arena.config.node import Node
from arena.config.settings import ContainerOptions
from arena.errors import InputError

# Ignored. If a bot could name itself, it could take a rival's place on the ladder.
_NOTES = ("name", "author", "description")


@dataclass(frozen=True)
class Program:
    command: tuple[str, ...] = ()
    """To be run in the bot's folder. It begins with `python`, or with `./` and one of the bot's files."""
    dockerfile: bool = False
    requirements: tuple[str, ...] = ()

    @property
    def runs_sdk(self) -> bool:
        return not self.command and not self.dockerfile

    def arguments(self, python: str, folder: str) -> list[str]:
        """The command line, given where the interpreter and the bot's files are."""
        if self.runs_sdk:
            # -P keeps a bot's own random.py or grpc.py from being taken for the SDK's imports.
            return [python, "-P", "-m", "arena_sdk", folder]
        return [python if self.command[0] == "python" else self.command[0], *self.command[1:]]


def read_program(files: Files, containers: ContainerOptions) -> Program:
    command = _read_command(files)
    if not command and "Dockerfile" in files:
        if not containers.allow_dockerfiles:
            raise InputError(
                "it has a Dockerfile, and building that would run the bot's code with network access. "
                "Remove it. Only a ladder with `allow_dockerfiles: true` takes one, and a host never does."
            )
        return Program(dockerfile=True)
    if not command and "bot.py" not in files:
        raise InputError("it has no bot.py, and no bot.yaml with a command.")
    return Program(command, requirements=read_requirements(files.get("requirements.txt", b"")))


def check_for_linux(program: Program, files: Files) -> None:
    """Refuse a command that no container could start, since the kernel's error would mislead."""
    if not program.command or program.command[0] == "python":
        return
    path = program.command[0].removeprefix("./")
    if path not in files:
        raise InputError(f"bot.yaml: {path}.exe is for Windows: build {path} for Linux too.")
    first_line = files[path][:256].partition(b"\n")[0]
    if not first_line.startswith((b"\x7fELF", b"#!")):
        raise InputError(
            f"bot.yaml: {path} is not a Linux program. Build a static binary for Linux, "
            "or begin a script with a line such as #!/bin/sh."
        )
    if first_line.startswith(b"#!") and first_line.endswith(b"\r"):
        raise InputError(f"bot.yaml: the script {path} has Windows line endings. Save it with LF.")


def _read_command(files: Files) -> tuple[str, ...]:
    content = files.get("bot.yaml", b"")
    if len(content) > MAX_BYTES:
        raise InputError(f"bot.yaml is larger than the limit of {MAX_BYTES >> 10} KiB.")
    document = parse_yaml(decode_text(content, "bot.yaml"), "bot.yaml")
    node = document.fields("command", *_NOTES).get("command")
    if node is None:
        return ()
    first, *rest = _words(node)
    if first in ("python", "python3"):
        return ("python", *rest)
    path = str(PurePosixPath(first))
    if path not in files and not (system.WINDOWS and f"{path}.exe" in files):
        hint = "If it is compiled, build it first." if first.startswith("./") else ""
        hint = f"{path}.exe is for Windows: build it for Linux too." if f"{path}.exe" in files else hint
        hint = "Folders named target are left out: copy it beside bot.yaml." if "target/" in path else hint
        raise node.error(
            f'the command must begin with python or a file of the bot, not "{first}". {hint}'.strip()
        )
    return (f"./{path}", *rest)


def _words(node: Node) -> list[str]:
    try:
        words = (
            [item.text() for item in node.value] if isinstance(node.value, list) else shlex.split(node.text())
        )
    except ValueError:
        raise node.error("the command has a quote that is never closed.") from None
    if not words or any("\0" in word for word in words):
        raise node.expected("a program and its arguments, such as ./my_bot --fast")
    return words
