"""The viewer, checked against the engine that played the game."""

import re
from functools import cache
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from arena.config.settings import Settings
from arena.record.identity import Version
from arena.record.replay import Origin, replay_json
from arena.web.viewer import replay_page, viewer_data
from arena_sdk.engine import CARDS, COLORS, PRESETS, EventKind, Penalties, Rules, cards_of, read_events
from tests.store import playing

pytestmark = pytest.mark.browser

STORM = {"name": "<b>Storm", "symbol": "WX", "count": 4, "effects": ["shuffle_hands", "others_draw 1"]}
PRESET_GAMES = {
    "official": (2, {"challenge", "missed_uno", "pass"}),
    "sinhala": (3, {"give"}),
    "armenian": (10, {"cut", "score"}),
    "party": (4, {"swap", "rotate", "accept"}),
    "batman": (5, {"target"}),
    "barbie": (6, {"swap"}),
    "spider-man": (7, {"peek"}),
    "cars": (8, {"refill"}),
    "car-go": (9, {"color"}),
}
GAMES = {
    **{
        name: (Settings(Rules.preset(name), PRESET_GAMES[name][0]), PRESET_GAMES[name][1]) for name in PRESETS
    },
    "blocked": (Settings(Rules(extra_cards=[STORM], max_turns=12), 3), {"shuffle_hands", "blocked"}),
    "forfeit": (Settings(Rules(target=60, scoring="own"), 3, penalties=Penalties(strikes=1)), {"forfeit"}),
}
"""For each game its settings, and the kinds of event that it must have."""
QUICK = ("official", "party", "blocked", "forfeit")
HABITS = {"official": {"weak": [1]}, "forfeit": {"faulty": [0]}}

READ_TABLE = """() => {
    const faces = (root) => [...root.querySelectorAll(".card")].map((card) => card.dataset.face ?? "?");
    const seats = [...document.querySelectorAll(".seat")].sort((a, b) => a.dataset.seat - b.dataset.seat);
    const number = (element) => Number.parseInt(element?.textContent ?? 0);
    return {
        hands: seats.map((seat) => faces(seat).sort()),
        top: faces(document.querySelector("#pile")).at(-1),
        color: document.querySelector("#color").textContent,
        direction: document.querySelector("#direction").ariaLabel,
        pile: number(document.querySelector("#draw-count")),
        places: seats.map((seat) => number(seat.querySelector(".place"))),
        scores: seats.map((seat) => number(seat.querySelector(".total"))),
    };
}"""
WALK = """([button, look]) => {
    const seen = [];
    for (let before = null; before !== counter.textContent; document.getElementById(button).click()) {
        before = counter.textContent;
        seen.push([...document.querySelectorAll(look)].map((each) => each.dataset.face ?? each.className));
    }
    return seen;
}"""


def test_the_games_cover_every_kind_of_event():
    kinds = {event["kind"] for name in GAMES for event in game(name)[0]["events"]}
    assert kinds == {*EventKind, "note"}


@cache
def game(name):
    """The first short game with the wanted events, and the engine's state at its end."""
    settings, wanted = GAMES[name]
    for number in range(500):
        with patch.object(playing, "Table", wraps=playing.Table) as table:
            record = playing.play(number, settings, forgetful=True, **HABITS.get(name, {}))
        replay = as_replay(record, settings)
        if (
            wanted <= {event["kind"] for event in replay["events"]}
            and record.turns < 60 + 20 * settings.seats
        ):
            return replay, table.call_args.args[0]
    raise AssertionError(f"no short game of {name} has {wanted}")


def as_replay(record, settings):
    lineup = tuple(Version(f"bot{at}") for at in range(settings.seats))
    return replay_json(record, Origin("0" * 10, "", lineup, settings.rules, settings.penalties), private=True)


@pytest.fixture
def watch(page, tmp_path):
    def open_replay(replay, fragment=""):
        path = tmp_path / "game.html"
        path.write_text(replay_page(replay), encoding="utf-8")
        page.goto(path.as_uri() + fragment)

    return open_replay


def walk(page, button, look):
    """Presses a button until nothing more happens, and gives what matched `look` at each step."""
    return page.evaluate(WALK, [button, look])


def faces(cards):
    return sorted(map(str, cards))


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name not in QUICK)) for name in GAMES]
)
def test_stepping_through_a_game_ends_where_the_engine_did(page, watch, name):
    replay, state = game(name)
    watch(replay)
    told = [cards for cards in walk(page, "forward", "#now .told-play [data-face]") if cards]
    assert told == [[event["card"]] for event in replay["events"] if event["kind"] == "play"]
    assert page.evaluate(READ_TABLE) == {
        "hands": [faces(cards_of(hand)) for hand in state.hands],
        "top": str(CARDS[state.top]),
        "color": COLORS[state.color].name.lower(),
        "direction": "clockwise" if state.direction > 0 else "anticlockwise",
        "pile": len(state.pile),
        "places": list(state.places),
        "scores": list(state.scores) if state.rules.target else [0] * len(state.hands),
    }
    assert page.locator(".seat.winner").count() == (state.winner is not None)
    corners = page.locator("#pile .card").last.evaluate("card => getComputedStyle(card).borderRadius")
    assert (corners == "50%") == (name == "car-go")


def test_each_seat_has_a_line_of_its_chance_that_ends_in_the_result(page, watch):
    replay, state = game("party")
    watch(replay)
    expect(page.locator("#plot .so-far polyline")).to_have_count(4)
    assert sum(int(text[:-1]) for text in page.locator("#legend b").all_inner_texts()) in range(98, 103)

    page.keyboard.press("End")
    expect(page.locator("#legend b")).to_have_text([f"{100 * (at == state.winner)}%" for at in range(4)])

    page.locator("#plot").click(position={"x": 0, "y": 9})
    expect(page.locator("#counter")).to_contain_text("Step 1 of")


def test_one_seats_view_has_no_chances_since_they_come_from_every_hand(page, watch):
    watch(game("official")[0], "#step=5&seat=1")
    expect(page.locator("#withheld")).to_be_visible()
    expect(page.locator("#plot .so-far")).to_be_hidden()
    expect(page.locator("#legend b")).to_have_text(["", ""])


def test_stepping_back_retraces_every_position_of_a_game_with_a_forfeit(page, watch):
    watch(game("forfeit")[0])
    forward = walk(page, "forward", "#table .card")
    expect(page.locator(".status", has_text="forfeited")).to_have_count(1)
    assert walk(page, "back", "#table .card") == forward[::-1]


@pytest.mark.parametrize("name", ["official", "sinhala", "party", "spider-man"])
def test_the_viewer_is_told_what_each_seat_saw_as_the_engine_has_it(name):
    replay, state = game(name)
    events = viewer_data(replay)["events"]
    for seat in range(len(state.hands)):
        told = [
            (event["kind"], event.get("cards", []) if seat in event.get("seenBy", [seat]) else [])
            for event in events
            if not event.get("secret") or seat in event["seenBy"]
        ]
        assert told == [(event.kind, list(map(str, event.cards))) for event in read_events(state.log, seat)]


def test_one_seat_sees_its_own_cards_and_only_those_others_that_it_was_shown(page, watch):
    replay, state = game("official")
    seat = next(event["seat"] for event in replay["events"] if event["kind"] == "see")
    seen = read_events(state.log, seat)
    watch(replay, f"#step=1&seat={seat}")
    expect(page.locator(".bottom .seat")).to_have_attribute("data-seat", str(seat))
    shown = walk(page, "forward", f'.seat:not([data-seat="{seat}"]) [data-face]')
    assert [sorted(cards) for cards in shown if cards] == [
        faces(event.cards) for event in seen if event.kind == "see" and event.cards
    ]
    assert page.evaluate(READ_TABLE)["hands"] == [
        faces(cards_of(hand)) if at == seat else ["?"] * len(hand) for at, hand in enumerate(state.hands)
    ]

    told = [each for step in walk(page, "back", "#now .told-draw .chip, #now .told-pass") for each in step]
    own = [event for event in seen if event.seat == seat]
    drawn = faces(card for event in own if event.kind == "draw" for card in event.cards)
    assert sorted(told) == drawn + ["told-pass"] * sum(event.kind == "pass" for event in own)


def test_the_controls_and_the_address(page, watch):
    counter = page.locator("#counter")
    page.emulate_media(reduced_motion="no-preference")
    watch(game("official")[0], "#step=5")
    last = int(counter.inner_text().split()[-1])
    for key, step in [
        ("ArrowRight", 6),
        ("Shift+ArrowRight", 16),
        ("ArrowLeft", 15),
        ("End", last),
        ("Home", 1),
    ]:
        page.keyboard.press(key)
        expect(counter).to_have_text(f"Step {step} of {last}")
    moving = "forward.click() || document.getAnimations().some((each) => each.effect.target.matches('.card'))"
    assert page.evaluate(moving)

    page.locator("#slider").fill(str(last - 4))
    for key in "++ ":
        page.keyboard.press(key)
    expect(page.locator("#speed")).to_have_value("4")
    expect(counter).to_have_text(f"Step {last} of {last}")
    expect(page.locator("#play")).to_have_attribute("aria-label", "Play")

    page.keyboard.press("v")
    expect(page).to_have_url(re.compile(f"#step={last}&seat=0$"))
    page.evaluate("location.hash = 'step=-3&seat=99&fault=nonsense'")
    expect(counter).to_have_text(f"Step 1 of {last}")
    expect(page.locator("#view")).to_have_value("")


@pytest.mark.parametrize("words", ["swaps hands", "moves to the next seat"])
def test_hands_that_change_owners_are_the_same_cards_so_that_they_travel(page, watch, words):
    watch(game("party")[0])
    before, after = page.evaluate(
        """(words) => {
            const ids = () => [...document.querySelectorAll(".hand")].map((hand) =>
                [...hand.querySelectorAll(".card")].map((card) => card.dataset.id).sort());
            let before;
            const told = document.getElementById("now");
            for (; !told.textContent.includes(words); forward.click()) before = ids();
            return [before, ids()];
        }""",
        words,
    )
    assert before != after
    assert sorted(before) == sorted(after)


def test_pausing_stops_the_game(page, watch):
    watch(game("official")[0])
    pending = """() => {
        const timers = new Map();
        let made = 0;
        window.setTimeout = (act) => (timers.set(++made, act), made);
        window.clearTimeout = (id) => timers.delete(id);
        play.click();
        play.click();
        for (const act of [...timers.values()]) act();
    }"""
    page.evaluate(pending)
    expect(page.locator("#counter")).to_contain_text("Step 2 of")


def test_a_large_hand_on_a_phone_is_laid_in_two_rows(page, watch):
    page.set_viewport_size({"width": 360, "height": 640})
    settings = Settings(Rules(hand_size=40, max_turns=1))
    watch(as_replay(playing.play(0, settings), settings))
    expect(page.locator(".top .row").first.locator(".card")).to_have_count(20)


def test_a_game_that_was_forfeited_before_the_deal_opens(page, watch):
    watch(as_replay(playing.unplayed(0), Settings()), "#fault=0-0")
    expect(page.locator("#now")).to_contain_text("bot0 crashes: it did not start")
    expect(page.locator(".verdict")).to_have_text("bot1 wins")
