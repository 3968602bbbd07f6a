"""Finds, by parsing alone, the mistakes that would surely keep a Python bot from starting."""

import ast
import builtins
import sys
import warnings
from collections.abc import Iterator

from arena.bots.package import Files
from arena.errors import InputError

# A syntax tree takes a hundred times the memory of its source. Larger bots are judged when they start.
_MAX_PARSED_BYTES = 2**20


def check_python(files: Files) -> None:
    """Refuse a `bot.py` that is empty, is not Python, or cannot hold a Bot class. In doubt, accept."""
    if not files["bot.py"].strip():
        raise InputError("bot.py is empty. `arena new NAME` writes a bot to start from.")
    if len(files["bot.py"]) > _MAX_PARSED_BYTES:
        return
    nodes = _parse("bot.py", files)
    if not _may_hold_bot(nodes, files) and not _sibling_may_hold_bot(nodes, files):
        raise InputError(
            "bot.py has no Bot class. Write `from arena_sdk import Bot`, "
            "and `class MyBot(Bot):` with a method `play(self, turn)`."
        )


def _parse(path: str, files: Files) -> list[ast.AST]:
    if b"\0" in files[path]:
        raise InputError(f"{path} is not plain text. Save it as UTF-8.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(files[path], path)))
    except SyntaxError as error:
        place = f"{path}:{error.lineno}" if error.lineno else path
        line = f"\n    {error.text.strip()[:120]}" if error.text else ""
        raise InputError(f"{place}: syntax error: {error.msg}{line}") from None
    except (ValueError, RecursionError, MemoryError):
        raise InputError(f"{path} is not UTF-8, or is nested too deeply for Python to read.") from None


def _imports(nodes: list[ast.AST]) -> Iterator[tuple[str, str]]:
    """Each import's full dotted name, and the name that it binds."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((name.name, name.asname or name.name.partition(".")[0]) for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            prefix = f"{node.module}." if node.module else ""
            yield from ((prefix + name.name, name.asname or name.name) for name in node.names)


def _own_modules(files: Files) -> set[str]:
    return {path.partition("/")[0].removesuffix(".py") for path in files if path.endswith(".py")}


def _sibling_may_hold_bot(nodes: list[ast.AST], files: Files) -> bool:
    if _own_modules(files).isdisjoint(source.partition(".")[0] for source, _ in _imports(nodes)):
        return False
    siblings = [path for path in files if path.endswith(".py") and path != "bot.py"]
    if sum(len(files[path]) for path in siblings) > _MAX_PARSED_BYTES:
        return True
    return any(_may_hold_bot(_parse(path, files), files) for path in siblings)


def _may_hold_bot(nodes: list[ast.AST], files: Files) -> bool:
    """Whether some class has a base that could be Bot, or a class could come from elsewhere."""
    own = _own_modules(files)
    plain = set(dir(builtins))
    foreign = set()
    for source, name in _imports(nodes):
        package = source.partition(".")[0]
        if source.startswith(("arena_sdk.learn", "grpc", "importlib")):
            return True  # An adapter makes the class, or the bot needs none.
        if package in sys.stdlib_module_names and package not in own:
            plain.add(name)
        else:
            foreign.add(name)
            if package not in {"arena_sdk", *own} and not name.islower():
                return True
    plain |= {node.name for node in nodes if isinstance(node, ast.ClassDef)}
    plain -= foreign
    return any(_makes_class(node, plain) for node in nodes)


def _makes_class(node: ast.AST, plain: set[str]) -> bool:
    match node:
        case ast.ClassDef(bases=bases):
            return any(_root(base) not in plain for base in bases)
        case ast.Call(func=ast.Name(id="type"), args=[_, _, _]):
            return True
    return False


def _root(base: ast.expr) -> str | None:
    while isinstance(base, ast.Attribute | ast.Subscript):
        base = base.value
    return base.id if isinstance(base, ast.Name) else None
