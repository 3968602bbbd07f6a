from pathlib import Path

import pytest

from arena.cli.commands.init import Template
from arena.config.ladder import load_ladder
from arena.config.settings import Settings
from arena.config.templates import write_template
from arena.errors import InputError

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("template", "kinds"),
    [
        (Template.starter, ["round_robin"]),
        (Template.classroom, ["gauntlet"]),
        (Template.league, ["continuous"]),
        (Template.championship, ["round_robin", "knockout"]),
    ],
)
def test_a_template_has_its_format_and_spells_out_only_defaults(tmp_path, template, kinds):
    write_template(template, tmp_path / "new" / "ladder.yaml")
    ladder = load_ladder(tmp_path / "new" / "ladder.yaml")
    assert [stage.kind for stage in ladder.stages] == kinds
    assert ladder.settings == Settings(deals="shared" if template is Template.classroom else "separate")


def test_init_never_overwrites(arena, tmp_path):
    assert "arena new my_bot" in arena("init").stdout
    (tmp_path / "ladder.yaml").write_text("name: Mine")
    assert "already exists" in arena("init", "--template", "League", code=2).stderr
    assert (tmp_path / "ladder.yaml").read_text() == "name: Mine"


def test_the_steps_for_a_class_do_not_stop_at_a_refused_entry(arena):
    assert arena("init", "--template", "classroom").stdout.endswith("arena submit BOT...\n    arena run\n")


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(InputError, match="not a folder"):
        write_template("starter", tmp_path / "notes" / "ladder.yaml")


def test_the_championship_example_is_twelve_groups_and_a_knockout_of_32():
    ladder = load_ladder(EXAMPLES / "championship.yaml")
    groups, knockout = ladder.stages
    assert (len(ladder.bots), groups.groups, groups.advance, knockout.kind) == (72, 12, 32, "knockout")
    assert groups.games == knockout.games == 1000
