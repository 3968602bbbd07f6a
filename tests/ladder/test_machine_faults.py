"""What the machine fails at is stored against nobody."""

import io
import json
import uuid
from datetime import UTC, datetime, timedelta

import pytest

from arena.config.settings import ContainerOptions
from arena.execution import setbacks
from arena.execution.block import BlockResult
from arena.execution.pool.inline import InlinePool
from arena.execution.worker.worker import Worker
from arena.sandbox.docker.daemon import connect, describe_daemon
from arena.sandbox.images.contents import Images
from arena.sandbox.run import Run
from tests.organiser import stand_in, write_bots

NO_GRPC = """FROM {}
RUN ["python", "-c", "import sysconfig; open(sysconfig.get_path('stdlib') + '/sitecustomize.py', 'w')\
.write('import sys; sys.modules[\\\\'grpc\\\\'] = None')"]
"""


@pytest.fixture
def image_without_grpc():
    name, run = f"arena-test-{uuid.uuid4().hex}", Run()
    with connect() as api:
        base = Images(api, run, describe_daemon(api)).base(ContainerOptions())
        run.close(tidy=True)
        list(api.build(fileobj=io.BytesIO(NO_GRPC.format(base).encode()), tag=name, rm=True))
        layers = api.inspect_image(name)["RootFS"]["Layers"]
        yield name
        for image in api.images():
            if api.inspect_image(image["Id"])["RootFS"]["Layers"][: len(layers)] == layers:
                for tag in image["RepoTags"] or ():
                    api.remove_image(tag)


@pytest.mark.docker
@pytest.mark.slow
def test_a_base_image_in_which_no_bot_can_start_is_no_bots_fault(organiser, monkeypatch, image_without_grpc):
    monkeypatch.setattr(setbacks, "TRIES", 1)
    organiser.ladder("ab", sandbox="docker", base_image=image_without_grpc)
    with Worker() as worker:
        monkeypatch.setattr("arena.execution.pool.LocalPool", lambda _: InlinePool(worker.play))
        said = organiser("run", code=1).stderr
    standings = json.loads(organiser("standings", "--json").stdout)

    assert "even the example bot random cannot play here" in said
    assert "import of grpc halted" in said
    assert (standings["games"], {row["status"] for row in standings["standings"]}) == (0, {"active"})


@pytest.mark.parametrize(("seats", "needy", "games"), [(4, "x", 50), (2, "xyz", 100)])
def test_the_others_play_all_their_matches_before_an_outage_ends_the_run(
    organiser, monkeypatch, seats, needy, games
):
    def play(block):
        down = [at for at, package in enumerate(block.lineup) if b": needy" in package.files()["bot.py"]]
        return BlockResult([], 0.0, ("",) * seats, outages={down[0]: "503"}) if down else stand_in(block)

    monkeypatch.setattr(setbacks, "_FIRST_SECONDS", 0.001)
    monkeypatch.setattr("arena.execution.pool.LocalPool", lambda _: InlinePool(play))
    write_bots(organiser.folder, *needy, habit="needy")
    organiser.ladder(needy + "abcde", seats=seats)
    organiser("run", code=1)
    assert len(organiser.games()) == games


def test_a_league_plays_on_while_one_bot_cannot_be_built_and_then_plays_that_one(organiser, monkeypatch):
    def play(block):
        sources = [package.files()["bot.py"] for package in block.lineup]
        down = [at for at, source in enumerate(sources) if source.startswith(b"# needy")]
        if down and sum(played) < 120:
            return BlockResult([], 0.0, ("", ""), outages={down[0]: "the index answers 503"})
        if down:
            organiser("close")
        result = stand_in(block)
        played.append(len(result.records))
        return result

    played = []
    monkeypatch.setattr(setbacks, "_FIRST_SECONDS", 0.001)
    monkeypatch.setattr("arena.execution.pool.LocalPool", lambda _: InlinePool(play))
    until = datetime.now(UTC) + timedelta(minutes=1)
    league = {"kind": "continuous", "cap": 100, "until": until.isoformat(timespec="seconds")}
    organiser.ladder(["a", "b", "c", "needy"], format=league)
    result = organiser.run()

    assert "needy cannot be built now, so its games wait: the index answers 503" in result["notices"]
    assert min(row["games"] for row in result["standings"]) >= 90
    assert {(row["status"], row["forfeits"]) for row in result["standings"]} == {("active", 0)}
