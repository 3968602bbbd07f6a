"""What the floors in pyproject.toml promise. `make platforms` runs this with the lowest versions too."""

import hashlib
import json

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from arena.cli.app import app
from arena.cli.remote.answers import Quota
from arena.sandbox.docker.daemon import connect
from arena.sandbox.fetching.unmet import MIN_VERSIONS
from platforms._versions import REQUIREMENTS


@pytest.mark.parametrize("command", ["", *get_command(app).commands])
def test_every_help_is_shown(command):
    shown = CliRunner().invoke(app, [*command.split(), "--help"], catch_exceptions=False)
    assert (shown.exit_code, shown.stdout.startswith(f"Usage: arena {command}")) == (0, True)


def test_a_missing_argument_is_named():
    """Some releases of typer pass None to the command instead, with a later click."""
    assert "Missing argument 'BOT'" in CliRunner().invoke(app, ["check"]).output


def test_a_time_in_a_hosts_answer_is_read():
    assert Quota.model_validate({"limit": 1, "left": 0, "next": "2031-05-31T18:00:00Z"}).next.year == 2031


def test_the_current_docker_context_is_followed(tmp_path, monkeypatch):
    folder = tmp_path / "contexts/meta" / hashlib.sha256(b"colima").hexdigest()
    folder.mkdir(parents=True)
    endpoint = {"Host": f"unix://{tmp_path}/colima.sock", "SkipTLSVerify": False}
    context = {"Name": "colima", "Metadata": {}, "Endpoints": {"docker": endpoint}}
    (folder / "meta.json").write_text(json.dumps(context))
    (tmp_path / "config.json").write_text(json.dumps({"currentContext": "colima"}))
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    for name in ("DOCKER_HOST", "DOCKER_CONTEXT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("arena.sandbox.docker.daemon._greet", lambda client, _: client(version="1.41"))
    with connect() as api:
        assert api.get_adapter(api.base_url).socket_path == f"{tmp_path}/colima.sock"


def test_every_library_has_a_floor_and_bots_have_the_same():
    floors = dict(each.partition(";")[0].split(">=") for each in REQUIREMENTS)
    assert MIN_VERSIONS.items() <= floors.items()
