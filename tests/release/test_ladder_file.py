"""The ladder's keys and defaults in release 0.1.0. The samples are never remade: see released.py."""

from tests.release.released import SAMPLES, as_known, only, released

TERMS = released("terms")


def terms_of(user, ladder):
    user.write("ladder.yaml", ladder)
    return only("name anchor rules seats limits penalties", user.json("standings"))


def test_a_ladder_with_every_key_means_what_it_meant(user):
    now = terms_of(user, (SAMPLES / "every_key.yaml").read_text("utf-8"))
    assert as_known(now, TERMS["every key"]) == TERMS["every key"]


def test_a_ladder_with_no_setting_has_the_same_defaults(user):
    now = terms_of(user, "bots: [random, tactician]")
    assert as_known(now, TERMS["defaults"]) == TERMS["defaults"]


def test_a_ladder_is_a_round_robin_of_1000_games_by_default(user):
    user.write("ladder.yaml", "bots: [a=random, b=random, c=random]\nsandbox: process")
    matches = user.json("run", "--dry-run", "--workers", 1)["matches"]
    assert sorted(("".join(match["bots"]), match["games"]) for match in matches) == [
        ("ab", 1000),
        ("ac", 1000),
        ("bc", 1000),
    ]
