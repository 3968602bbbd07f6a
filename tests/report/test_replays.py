import json
import tracemalloc

import pytest

from arena.cli.show.replay import show_replay
from arena.cli.show.tables import width_of
from arena.record.replay import replay_json
from arena.report.replays.files import LONGEST_PART
from tests.record.variants import variant_games
from tests.store.playing import fill, unplayed


@pytest.fixture
def tag(store):
    return fill(store, ["ann", "bob"], 3, weak=["ann"], faulty=["bob"]).tag


def test_every_event_of_every_variant_has_its_line(capsys):
    for game in variant_games():
        replay = replay_json(*game, private=True)
        show_replay(replay, game[0])
        told = capsys.readouterr().out.partition("\n\n")[2].rpartition("\n\n")[0].splitlines()[:-1]

        assert len([line for line in told if line[:1].strip()]) == len(replay["events"])


def test_the_hands_beside_the_moves_follow_gifts_swaps_and_shuffles(capsys):
    for record, origin in variant_games():
        show_replay(replay_json(record, origin), record)
        lines = capsys.readouterr().out.splitlines()
        plays = [(line[:5], ":" in line) for line in lines if " plays " in line or " jumps in " in line]
        out_by_a_gift = origin.rules.missed_uno == "gifts"

        emptied = [bot for bot, has_cards in plays if not has_cards]
        out = [line[:5] for line in lines if line.endswith("is out of cards")]
        assert set(emptied) <= set(out) if out_by_a_gift else emptied == out


def test_a_note_and_a_fault_appear_at_their_turn(organiser, tag):
    lines = organiser("replay", f"{tag}-0").stdout.splitlines()
    at = lines.index("bob notes at its turn 2: let me think")

    assert lines[at + 1 : at + 3] == [
        "bob has a fault (timeout) at its turn 2: no answer in 100ms",
        "    Traceback: asleep",
    ]
    assert "for the fault" in lines[at + 3]


def test_cards_are_in_colour_and_long_hands_fit_the_terminal(on_terminal, tag):
    drawn = on_terminal(60, "replay", f"{tag}-0")
    colours = {
        (drawn.plain[span.start], span.style.color.number)
        for span in drawn.spans
        if span.style.color and span.end - span.start == 2
    }

    assert colours >= {("R", 1), ("G", 2), ("Y", 3), ("B", 12)}
    assert max(map(width_of, drawn.plain.splitlines())) <= 60
    assert "…" in drawn.plain


def test_an_unplayed_game_says_so(organiser, store):
    match = store.games.add(fill(store, ["ann", "bob"], 0), [unplayed(0)])
    shown = organiser("replay", f"{match.tag}-0").stdout

    assert "forfeited before the deal" in shown
    assert "ann has a fault (crash): it did not start" in shown


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: ("\n" + text.replace("\n", "\r\n\r\n")).encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: "".join(
            json.dumps(json.loads(line), indent=2) + "\n" for line in text.splitlines()
        ).encode(),
    ],
    ids=["as written", "BOM and CRLF", "UTF-16", "indented"],
)
@pytest.mark.parametrize("part", [LONGEST_PART, 2000], ids=["whole", "event by event"])
def test_a_file_of_replays_shows_the_same_as_the_store(organiser, monkeypatch, tag, saved, part):
    monkeypatch.setattr("arena.report.replays.files.LONGEST_PART", part)
    (organiser.folder / "games.jsonl").write_bytes(saved(organiser("export", "-", "--private").stdout))

    assert organiser("replay", f"{tag}-2", "--from", "games.jsonl") == organiser("replay", f"{tag}-2")
    assert organiser("replay", "games.jsonl") == organiser("replay", f"{tag}-0")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "games.jsonl has no game."),
        (b'\n{"format_version": 1, "id', "games.jsonl:2: this is not JSON"),
        (b"[" * 100_000, "games.jsonl:1: this is not JSON"),
        (b"[]", "games.jsonl:1: this is not a replay"),
        (b"\x89PNG", "not Unicode text"),
        (b" " * 200_001, "200,000 characters at most"),
    ],
    ids=["empty", "cut short", "nested", "other JSON", "binary", "too long"],
)
def test_a_file_with_no_replay_is_refused(organiser, monkeypatch, content, words):
    monkeypatch.setattr("arena.report.replays.files.LONGEST_REPLAY", 200_000)
    (organiser.folder / "games.jsonl").write_bytes(content)
    assert words in organiser("replay", "--from", "games.jsonl", code=2).stderr


@pytest.mark.parametrize(
    ("start", "junk", "words"),
    [
        (lambda _: "[", "{},", "it has no events in its first 1,048,576 characters"),
        (lambda game: game[: game.index('"events": [') + 11], "{},", "events.0.kind: field required"),
        (lambda game: game[:-2] + ', {"cards": [', "[],", "this is not JSON, or it is incomplete"),
    ],
    ids=["no replay", "for the events", "in one event"],
)
def test_a_long_line_of_junk_is_refused_in_little_memory(organiser, tag, start, junk, words):
    game = organiser("export", "-").stdout.splitlines()[0]
    (organiser.folder / "junk.jsonl").write_text(start(game) + junk * 3_000_000)
    tracemalloc.start()
    try:
        said = organiser("replay", "--from", "junk.jsonl", code=2).stderr
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert words in said
    assert peak < 40 * LONGEST_PART


def test_an_error_names_its_line_after_a_replay_that_came_in_parts(organiser, monkeypatch, tag):
    monkeypatch.setattr("arena.report.replays.files.LONGEST_PART", 2000)
    (organiser.folder / "games.jsonl").write_text(organiser("export", "-").stdout[:-20])
    said = organiser("verify", "--from", "games.jsonl", "--seed", "7", code=2).stderr
    assert "games.jsonl:3: this is not JSON, or it is incomplete." in said
