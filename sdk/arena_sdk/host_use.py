"""Notes what a bot uses of this machine that a container lacks, for `arena check` without Docker. Private.

It only watches, and is no defence. It imports nothing that the client has not, since that would hide a
file of the bot's with the same name.
"""

import os
import re
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from itertools import count
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any
from weakref import WeakSet

from arena_sdk.host_files import Finding, HostFiles, real
from arena_sdk.loading import EXAMPLE_FOLDERS, SDK_FOLDER, SLOWED, WINDOWS_MODULES

_MOST_NOTES = 100
_MANY_EVENTS = 50_000
"""Every `id()` is an event, so watching makes `deepcopy` half as fast."""
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_ALWAYS_INSTALLED = ("arena_sdk", "google", "grpc", "typing_extensions")
_NOT_IN_THE_IMAGE = ("tkinter", "turtle")
_IN_THE_IMAGE = re.compile(r"python[\d.]*(\.exe)?|sh|env|cat|ls|cp|mkdir|chmod|sleep")
_MODELS = (".onnx", ".ort", ".tflite", ".h5", ".keras", ".safetensors")
"""Compiled libraries open these, which raises no audit event."""
_NOT_FOR_LINUX = (".pyd", ".dll", ".dylib", "-darwin.so")


def watch(orders: Path) -> None:
    """The lines of `orders` name the file for the notes, and the folder with the requirements."""
    notes, libraries = orders.read_text(encoding="utf-8").split("\n")
    watcher = _Watcher(HostFiles(Path.cwd(), Path(libraries), Path(os.environ["TMPDIR"])), notes)
    sys.meta_path.insert(0, watcher)
    sys.addaudithook(watcher.hook())


class _Watcher:
    def __init__(self, files: HostFiles, notes: str) -> None:
        self._files = files
        self._notes = os.open(notes, os.O_WRONLY | os.O_APPEND)
        self._noted: set[Finding] = set()
        self._judged: set[tuple[str, str, bool]] = set()
        self._sources: dict[str, str] = {}
        """The bot's files that have been run, each with its name in the bot's folder."""
        self._imported: set[str | None] = set()
        self._backslashed: set[str] = set()
        self._bound: WeakSet[socket.socket] = WeakSet()

    def hook(self) -> Callable[[str, tuple[Any, ...]], None]:
        """The events and their arguments are those of Python's audit events table."""
        handlers: dict[str, Callable[..., None]] = {
            "exec": self._run,
            "open": lambda path, _, flags: self._use(path, writes=bool(flags & _WRITING)),
            "os.chdir": self._use,
            "os.listdir": self._use,
            "os.scandir": self._use,
            "os.mkdir": lambda path, _, within: self._change(None if Path(path).exists() else path, within),
            "os.remove": self._change,
            "os.rmdir": self._change,
            "os.rename": lambda _, path, __, within: self._change(path, within),
            "sqlite3.connect": self._open_database,
            "ctypes.dlopen": self._load_library,
            "subprocess.Popen": self._start,
            "socket.bind": lambda own, _: self._bound.add(own),
            "socket.connect": self._connect,
            "socket.sendto": self._connect,
            "socket.getaddrinfo": self._look_up,
            "socket.gethostbyname": self._look_up,
        }
        ignored = count()

        def hear(event: str, arguments: tuple[Any, ...]) -> None:
            if event in handlers:
                with suppress(OSError, TypeError, ValueError):  # The call itself will complain.
                    handlers[event](*arguments)
            elif next(ignored) == _MANY_EVENTS:
                self._write(SLOWED)

        return hear

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        finders = (each for each in later if hasattr(each, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in finders)), None)
        if spec is None:
            return None
        self._imported.add(spec.origin)
        if isinstance(spec.loader, ExtensionFileLoader):
            self._load_library(spec.origin)
        if path is None and self._is_missing_there(spec) and (place := self._place_of_import(name)):
            kind = "module" if name in _NOT_IN_THE_IMAGE or name == "arena" else "import"
            self._note((kind, name), place)
        return spec

    def _is_missing_there(self, spec: ModuleSpec) -> bool:
        if spec.name in sys.stdlib_module_names and spec.name not in _NOT_IN_THE_IMAGE:
            return False
        places = spec.submodule_search_locations or (
            [spec.origin] if spec.has_location and spec.origin else []
        )
        found = any(map(self._files.can_import, places))
        return not found and spec.name not in _ALWAYS_INSTALLED

    def _place_of_import(self, name: str) -> str:
        """Libraries try imports that they can do without. Those count only if the bot has the same."""
        importer = next((each.f_code for each in _callers() if not _is_importlib(each)), None)
        if importer is None:
            return ""
        # A bot that builds on an example needs that example's requirements too.
        by_us = any(map(real(importer.co_filename).is_relative_to, (SDK_FOLDER, *EXAMPLE_FOLDERS)))
        if importer.co_filename in self._sources or by_us or importer.co_name == "find_class":  # pickle
            return self._place() or "bot.py"
        return next(filter(None, (self._plain_import(name, file) for file in list(self._sources))), "")

    def _plain_import(self, module: str, file: str) -> str:
        """The place where this file of the bot's imports it, outside any block."""
        statement = rf"^(from +|import +([\w. ]+,)* *){re.escape(module)}\b".encode()
        with suppress(OSError):
            source = Path(file).read_bytes()
            if found := re.search(statement, source, re.MULTILINE):
                return f"{self._sources[file]}:{len(source[: found.end()].splitlines())}"
        return ""

    def _run(self, code: object) -> None:
        if not isinstance(code, CodeType) or not code.co_filename.endswith(".py"):
            return
        file = real(code.co_filename)
        if not file.is_relative_to(self._files.folder):
            if code.co_filename not in self._imported:  # It was loaded by its path, as another bot is.
                self._note(self._files.read(code.co_filename), self._place())
        elif file.is_file():
            name = self._sources[code.co_filename] = file.relative_to(self._files.folder).as_posix()
            # By the source: Python has loaded some already, and an `if` may keep them to Windows.
            for module in WINDOWS_MODULES:
                self._note(("module", module), self._plain_import(module, code.co_filename))
            for text in _strings(code):
                if re.search(r"\w\\|\\\w", text):
                    self._backslashed.add(text)
                if text.endswith(_MODELS) and "\0" not in text:
                    self._note(self._judge(text, writes=False), name)

    def _use(self, given: Any, writes: bool = False) -> None:
        if given is None or isinstance(given, int):
            return
        path = os.fsdecode(given)
        key = (os.getcwd(), path, writes)  # noqa: PTH109
        if key not in self._judged and (place := self._place(imports=False)):
            self._judged.add(key)
            self._note(self._judge(path, writes), place)

    def _judge(self, path: str, writes: bool) -> Finding | None:
        if finding := self._files.write(path) if writes else self._files.read(path):
            return finding
        # os.path.join and pathlib make backslashes too, but not on Linux.
        written = [text for text in self._backslashed if text in path]
        return ("backslash", max(written, key=len)) if written and Path(path).exists() else None

    def _change(self, path: object, within: int | None) -> None:
        if within in (None, -1):  # Otherwise it is relative to an open folder.
            self._use(path, writes=True)

    def _open_database(self, given: Any) -> None:
        if not re.fullmatch(r"|:memory:|file:.*", path := os.fsdecode(given)):
            self._use(path, writes=not Path(path).exists())

    def _load_library(self, given: Any) -> None:
        file = real(os.fsdecode(given))
        if not file.exists():
            return
        if self._files.is_temporary(file):
            self._note(("temporary", file.name), self._place())
        elif file.is_relative_to(self._files.folder) and file.name.endswith(_NOT_FOR_LINUX):
            self._note(("binary", file.name), self._place())

    def _start(self, program: Any, arguments: Any, *_: object) -> None:
        """On Windows, the arguments are one line, and there is often no `program`."""
        first = re.match(r'"([^"]*)"|\S*', arguments) if isinstance(arguments, str) else None
        path = os.fsdecode(program or (first[1] or first[0] if first else arguments[0]))
        caller = next(each for each in _callers() if each.f_globals.get("__name__") != "subprocess")
        if caller.f_code.co_filename not in self._sources or _IN_THE_IMAGE.fullmatch(Path(path).name):
            return
        if self._files.is_temporary(real(path)):
            self._note(("temporary", Path(path).name), self._place())
        elif path.endswith(".exe") or not (Path(path).exists() and self._files.can_import(path)):
            self._note(("program", Path(path).name), self._place())

    def _connect(self, _: object, address: Any) -> None:
        if not isinstance(address, tuple):
            self._use(address)
        elif not any(own.fileno() >= 0 and own.getsockname()[1:2] == address[1:2] for own in self._bound):
            self._note(("network", str(address[0])), self._place())

    def _look_up(self, host: str | bytes | None, *_: object) -> None:
        name = os.fsdecode(host or "localhost")
        if name not in ("localhost", "127.0.0.1", "::1", socket.gethostname()):
            self._note(("network", name), self._place())

    def _place(self, *, imports: bool = True) -> str:
        """The bot's innermost line. Without `imports`, it is nowhere if that line is only importing."""
        for frame in _callers():
            if name := self._sources.get(frame.f_code.co_filename):
                return f"{name}:{frame.f_lineno}"
            if not imports and _is_importlib(frame):
                break
        return ""

    def _note(self, finding: Finding | None, place: str) -> None:
        if finding and place and finding not in self._noted and len(self._noted) < _MOST_NOTES:
            self._noted.add(finding)
            self._write("\t".join(re.sub(r"\s", " ", field) for field in (*finding, place)))

    def _write(self, line: str) -> None:
        with suppress(OSError):
            os.write(self._notes, f"{line}\n".encode(errors="replace"))


def _callers() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_globals is not globals():
            yield frame
        frame = frame.f_back


def _is_importlib(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(("importlib", "_frozen_importlib"))


def _strings(code: CodeType) -> Iterator[str]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _strings(constant)
        elif isinstance(constant, str):
            yield constant
