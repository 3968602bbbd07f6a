"""Finds the folders that lie inside the package in a wheel, and beside it in a checkout."""

from pathlib import Path
from typing import Literal


def shipped(folder: Literal["example_bots", "proto"]) -> Path:
    package = Path(__file__).resolve().parent
    packed = package / "_data" / folder
    return packed if packed.is_dir() else package.parent / folder
