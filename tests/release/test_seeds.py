"""The games that a seed gave in release 0.1.0. The samples are never remade: see released.py."""

import hashlib

import pytest

from tests.release.released import (
    LADDER_TERMS,
    ODD_RULES,
    ROOT,
    TERMS,
    as_known,
    counts,
    digests,
    only,
    released,
)

SEEDS = released("seeds")
EXAMPLES = released("example_bots")

MATCHES = {
    "two seats, as many games as by default": ("tactician", "random"),
    "every Python example": ("learner", "random", "searcher", "strategist", "tactician", "--games", 5),
    "party": ("tactician", "random", "random", "--rules", "party", "--games", 30),
    "sinhala at ten seats": (*["random"] * 10, "--rules", "sinhala", "--games", 40),
    "odd rules and faults": ("careless.py", "crasher.py", "random", "--rules", ODD_RULES, "--games", 12),
}
COMPARISONS = {
    "two seats": ("tactician", "random", "--max-games", 500),
    "against others": ("tactician", "random", "--against", "careless.py", "--seats", 4, "--max-games", 120),
}
FIELD = "bots: [tactician, a=random, b=random, {name: c, bot: random, team: red}, é=tactician, "
FIELD += "{name: f, bot: tactician, team: red}, g=random]\ngames: 6\n"
THIRTEEN = [f"{name}=random" for name in "abcdefghijklm"]
"""The fewest bots that do not play every combination at three seats."""
LADDERS = {
    "round robin": FIELD + "format: round_robin",
    "balanced design": f"bots: [{', '.join(THIRTEEN)}]\nseats: 3\ngames: 1",
    "gauntlet": FIELD + "format: {kind: gauntlet, against: [random, tactician]}\nseats: 3",
    "swiss": FIELD + "format: swiss",
    "knockout": FIELD + "format: knockout\nseats: 3\nrules: party",
    "continuous": FIELD + "format: {kind: continuous, cap: 40}",
    "groups": FIELD + "stages: [{groups: 2, advance: 4}, {format: knockout, games: 9}]",
}


def match(user, name, workers=1):
    options = ("--seed", "released", "--workers", workers, *TERMS)
    return digests(user.lines("match", *MATCHES[name], *options, "--replays", "-"))[""]


def comparison(user, name, workers=1):
    options = ("--unpaired", "--seed", "released", "--workers", workers, *TERMS)
    result = user.json("compare", *COMPARISONS[name], *options)
    return only("verdict ending games", result) | {"rows": counts(result)}


def ladder(user, name, workers=1):
    user.write("ladder.yaml", LADDER_TERMS + LADDERS[name])
    user("run", "--workers", workers)
    return digests(user.lines("export", "-"))


@pytest.mark.parametrize("name", MATCHES)
def test_a_seed_gives_the_same_match(user, name):
    assert match(user, name) == SEEDS["matches"][name]


@pytest.mark.parametrize("name", COMPARISONS)
def test_a_seed_gives_the_same_comparison(user, name):
    then = SEEDS["comparisons"][name]
    assert as_known(comparison(user, name), then) == then


@pytest.mark.parametrize("name", LADDERS)
def test_a_seed_gives_the_same_ladder(user, name):
    assert ladder(user, name) == SEEDS["ladders"][name]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_bot_has_the_same_files_and_no_other(name):
    """Any change would make it a new version in every ladder that lists it."""
    folder = ROOT / "example_bots" / name
    files = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
    hashes = {
        file.as_posix(): hashlib.sha256((folder / file).read_bytes()).hexdigest()
        for file in files
        if not {"__pycache__", "target", ".DS_Store"} & set(file.parts)
    }
    assert hashes == EXAMPLES[name]
