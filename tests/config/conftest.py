from pathlib import Path

import pytest

from arena.config.ladder import load_ladder
from arena.errors import InputError


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Reads text or bytes as ladder.yaml in the current folder."""
    monkeypatch.chdir(tmp_path)

    def read(content):
        path = Path("ladder.yaml")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_ladder(path)

    return read


@pytest.fixture
def refusal(load):
    def message(content):
        with pytest.raises(InputError) as refused:
            load(content)
        return str(refused.value)

    return message
