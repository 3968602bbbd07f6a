import json

QUICK = ("--sandbox", "process", "--workers", "1", "--seed", "1", "--json")


def test_tactician_is_stronger_than_random_and_luck_is_measured(arena):
    result = json.loads(arena("compare", "tactician", "random", *QUICK).stdout)
    first, second = result["standings"]

    assert (result["verdict"], first["bot"]) == ("stronger", "tactician")
    assert first["luck"] == -second["luck"] != 0


def test_a_broken_import_gives_its_traceback_and_no_verdict(arena, tmp_path):
    (tmp_path / "old.py").write_text(
        "import no_such_module\nfrom arena_sdk import Bot\n\nclass Old(Bot):\n    def play(self, turn): ...\n"
    )
    done = arena("compare", "random", "old.py", *QUICK, code=2)

    assert json.loads(done.stdout)["verdict"] == "undecided"
    assert "No module named 'no_such_module'" in done.stderr
