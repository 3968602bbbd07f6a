"""Recognises a bot that neither imports nor opens anything in play, and so needs no scope then. Private.

Entering a scope would add a fifth to the time that such a simple bot takes as an opponent.
"""

import ast
from collections.abc import Container, Mapping
from pathlib import Path
from types import ModuleType

_HARMLESS = frozenset({
    "__future__", "abc", "arena_sdk", "arena_sdk.learn", "bisect", "collections", "collections.abc", "copy",
    "dataclasses", "enum", "functools", "heapq", "itertools", "math", "operator", "random", "statistics",
    "time", "typing",
})  # fmt: skip
_REACH_OUTSIDE = frozenset({"__builtins__", "__import__", "eval", "exec", "gym_env", "open"})


def is_self_contained(modules: Mapping[str, ModuleType]) -> bool:
    """In doubt, it is not. `modules` are the bot's own, as far as it has imported them."""
    try:
        files = [Path(file) for module in modules.values() if (file := getattr(module, "__file__", None))]
        trees = (ast.parse(file.read_bytes()) for file in files)
        return not any(_reaches_outside(node, modules) for tree in trees for node in ast.walk(tree))
    except (OSError, SyntaxError, ValueError):  # It is compiled, or in an archive.
        return False


def _reaches_outside(node: ast.AST, own: Container[str]) -> bool:
    match node:
        case ast.Import(names=names):
            return any(each.name not in _HARMLESS and each.name not in own for each in names)
        case ast.ImportFrom(module=module, level=0):
            return module not in _HARMLESS and module not in own
        case ast.FunctionDef() | ast.AsyncFunctionDef():  # A new dataclass looks its module up.
            return any(
                isinstance(each, ast.Import | ast.ImportFrom | ast.ClassDef) for each in ast.walk(node)
            )
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name in _REACH_OUTSIDE
    return False
