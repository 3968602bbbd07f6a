"""The ladder file as people write it and as editors save it."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from arena.config.document import MAX_BYTES
from arena.config.ladder import KEYS
from arena.config.terms import LIMIT_KEYS, RULE_KEYS
from arena.errors import InputError

CLEAN = """name: Café සිංහල
bots: [random, tactician]
format: round_robin
games: 2000
limits:
  move_time: 200ms
  memory: 256MiB
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_and_line_ends(load, encoding, newline):
    assert load(CLEAN.replace("\n", newline).encode(encoding)) == load(CLEAN)


@pytest.mark.parametrize(
    ("clean", "written"),
    [
        *(
            ("2000", games)
            for games in ['"2000"', "'2000'", "2,000", "2_000", "2 000", "2e3", "2000.0", "02000"]
        ),
        *(("200ms", time) for time in ["0.2s", "200 ms", "0,2 s", ".2 seconds", "200MS", "'200ms'"]),
        *(("256MiB", size) for size in ["256M", "256 mb", "0.25GiB", "256Mi"]),
        *(("round_robin", kind) for kind in ["Round Robin", "round-robin", "{Kind: ROUNDROBIN}"]),
        ("move_time", "Move Time"),
        ("games: ", "games :\t"),
        ("  m", "\xa0\xa0m"),
        ("\n", " \t# a note\n"),
    ],
)
def test_spellings(load, clean, written):
    assert load(CLEAN.replace(clean, written)) == load(CLEAN)


@pytest.mark.parametrize("name", ["No", "2026", "off", "1:30", "010", "1e3", "2031-05-31", "'null'"])
def test_a_name_stays_text(load, name):
    assert load(f"name: {name}").name == name.strip("'")


def test_aliases_and_merges(load):
    ladder = load("stages:\n- &first {format: swiss, games: 5}\n- {<<: *first, games: 9}\n- *first")
    first = ladder.stages[0]
    assert ladder.stages == (first, replace(first, games=9), first)


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("content", "line", "reason"),
    [
        ("games: 1\nseats: 2\nGames: 3", 3, "given twice, here and at ladder.yaml:1"),
        ("limits:\n\tcpus: 1", 2, "a tab is used to indent"),
        ("name: a\nbots: [a, b\nseats: 2", 2, "bracket is not closed"),
        ('seats: 2\nname: "a\ngames: 2', 2, "never closed"),
        ("name: a\ngames 5\nseats: 2", 2, 'no ": "'),
        ("name: a\ngames:5", 2, "a space after the colon"),
        ("limits: {cpus:1}", 1, '"cpus: 1"'),
        ("name: UNO: the final", 1, "in quotes"),
        ("limits:\n    cpus: 1\n  tables: 1", 3, "indentation"),
        ('bots: ["C:\\Users\\me"]', 1, "backslash"),
        ("name: a\n---\nname: b", 3, "second document"),
        ("name: !!python/object:os.getcwd a", 1, "tags are not allowed"),
        ("name: *star", 1, "unknown alias"),
        ("bots: &a [*a]", 1, "unknown alias"),
        ("seats: 2\nname: a\x07", 2, "U+0007"),
        ("seats: 2\nname: Café".encode("cp1252"), 2, "Save the file as UTF-8"),
        ("bots: " + "[" * 5000, 1, "nested more than 20 deep"),
        (BOMB, 5, "more than 20,000 values"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_broken_yaml_is_refused_with_its_line(refusal, content, line, reason):
    message = refusal(content)
    assert message.startswith(f"ladder.yaml:{line}: ")
    assert reason in message


def test_a_file_past_the_limit_is_not_parsed(refusal):
    assert "larger than the limit of 256 KiB" in refusal("#" * (MAX_BYTES + 1))


WORDS = (
    *KEYS,
    *LIMIT_KEYS,
    *RULE_KEYS,
    "kind",
    "until",
    "against",
    "bot",
    "from",
    "top",
    "symbol",
    "effects",
)
SCALARS = st.sampled_from(
    [
        *(
            "",
            "~",
            "0",
            "-1",
            "2",
            "1e9",
            "9" * 5000,
            "²",
            "٣",
            "1s",
            "1 1s",
            ".",
            "/",
            "..",
            "a=",
            "=",
            "x" * 300,
        ),
        *(
            "swiss",
            "gauntlet",
            "continuous",
            "WX",
            "9999-12-31",
            "0001-01-01",
            r'"\0"',
            r'"\ud800"',
            r'"\U00110000"',
        ),
    ]
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(st.sampled_from(WORDS), inner, max_size=2).map(
            lambda pairs: "{" + ", ".join(map(": ".join, pairs.items())) + "}"
        )
    ),
    max_leaves=4,
)


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(st.builds("{}: {}".format, st.sampled_from(KEYS), VALUES) | st.binary(max_size=20))
def test_any_file_is_read_or_refused(load, content):
    with suppress(InputError):
        assert 2 <= load(content).settings.seats <= 10
