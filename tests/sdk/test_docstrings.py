import doctest
import importlib
from pathlib import Path

import pytest

SDK = Path(__file__).parents[2] / "sdk"
WITH_EXAMPLES = [
    ".".join(file.relative_to(SDK).with_suffix("").parts).removesuffix(".__init__")
    for file in sorted(SDK.rglob("*.py"))
    if ">>> " in file.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_in_docstrings_hold(name):
    failed, attempted = doctest.testmod(importlib.import_module(name))
    assert attempted
    assert not failed
