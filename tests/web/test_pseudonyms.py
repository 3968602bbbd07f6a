import hashlib
import json
import re

import pytest

from arena.store.entries import EntryStatus
from arena.store.seasons import hash_of
from arena.store.store import Store
from tests.store.playing import SEED, enter, fill, games, unplayed
from tests.web.ladders import empty_ladder

NAMES = ["Capybara", "Dugong", "Echidna", "Fennec", "Gibbon", "Hoopoe"]
PERSONAL = [*NAMES, "Ibex", "Marsupials", "s0481516", "capy's laptop"]


def publish(organiser, *options):
    """The site's files, and the real name behind each pseudonym."""
    printed = organiser("site", "site", *options).stdout.splitlines()[1:]
    files = {path.name: path.read_text() for path in (organiser.folder / "site").iterdir()}
    return files, dict(line.split("\t") for line in printed)


def giveaways(store):
    """What a reader who has the list of names, or the entrants' files, could look for."""
    return [
        *PERSONAL,
        *(hashlib.sha256(name.encode()).hexdigest()[:8] for name in NAMES),
        *(match.tag for match in store.matches.all()),
        *(version.digest for entry in store.entries.all() for version in entry.versions),
        hash_of(SEED),
    ]


def found_in(files, texts):
    everything = "\n".join([*files, *files.values()]).replace("&#39;", "'").casefold()
    return {text for text in texts if text.casefold() in everything}


def eventful(store):
    """A name gets into every kind of text that a site can have."""
    fill(store, ["Capybara", "Dugong"], 6)
    enter(store, "Capybara", "second")
    for rival in NAMES[1:4]:
        fill(store, ["Capybara", rival], 6, faulty=[rival])
    store.matches.void(fill(store, ["Dugong", "Echidna"], 2), "capy's laptop")
    store.matches.void(fill(store, ["Fennec", "Gibbon"], 2), "capy's laptop")
    store.games.add(fill(store, ["Dugong", "Gibbon"], 0), [unplayed(0, broken=1)])
    (game,) = games([0], faulty=[1])
    faults = tuple(fault._replace(cause="./hoopoe could not be started") for fault in game.faults)
    store.games.add(fill(store, ["Dugong", "Hoopoe"], 0), [game._replace(faults=faults, sandbox="process")])
    store.entries.set_status("Hoopoe", EntryStatus.BENCHED, "./hoopoe could not be started")
    store.entries.set_status("Fennec", EntryStatus.WITHDRAWN, "Fennec left")
    store.entries.set_team("Dugong", "Marsupials")
    store.entries.set_columns("Dugong", {"Number": "s0481516"})
    store.entries.refuse("Ibex", "no bot.py")


@pytest.mark.parametrize("shape", ["round_robin", "swiss", "knockout"])
def test_no_byte_or_path_tells_who_is_who(organiser, shape):
    ladder = empty_ladder(
        organiser.folder, f"name: Marsupials cup\nanchor: capybara\nformat: {shape}\ngames: 6"
    )
    with Store.for_writing(ladder) as store:
        eventful(store)
        sought = giveaways(store)
    assert len(found_in(publish(organiser)[0], sought)) > len(PERSONAL) + len(NAMES)

    files, key = publish(organiser, "--pseudonyms")
    pages = "".join(text for name, text in files.items() if name.endswith(".html"))

    assert found_in(files, sought) == set()
    assert sorted(key.values()) == NAMES
    assert found_in(files, key) == set(key)
    assert set(re.findall(r'(?:href|src)="([^"#]+)', pages)) == set(files) - {".arena-site"}
    for remark in ("Voided 2 matches.", "forfeited 1 game", "was benched.", "outside a container"):
        assert remark in files["index.html"]


def test_the_key_leads_to_the_real_standings(organiser):
    with Store.for_writing(empty_ladder(organiser.folder)) as store:
        eventful(store)
    files, key = publish(organiser, "--pseudonyms")
    real = [row["bot"] for row in json.loads(organiser("standings", "--json").stdout)["standings"]]
    assert [key[each] for each in re.findall(r'data-key="(.+?)"', files["index.html"])] == real


def test_pseudonyms_last_and_come_from_the_stores_secret_not_the_seed(organiser):
    def key_with(*names):
        with Store.for_writing(ladder) as store:
            fill(store, names, 1)
        return publish(organiser, "--pseudonyms")[1].items()

    ladder = empty_ladder(organiser.folder)
    first = key_with("Dugong", "Echidna")
    assert first < key_with("Capybara", "Dugong")
    (organiser.folder / ".arena").rename(organiser.folder / "away")
    assert first != key_with("Dugong", "Echidna")


def test_no_order_follows_the_alphabet_of_the_real_names(organiser):
    with Store.for_writing(empty_ladder(organiser.folder)) as store:
        fill(store, ["Capybara", "Dugong"], 3, faulty=["Capybara"])
        for number in range(20):
            enter(store, f"Student {number:02}")
    files, _ = publish(organiser, "--pseudonyms")
    idle = re.findall(r'data-key="(.+?)"', files["index.html"])[2:]

    assert idle == sorted(idle)
    # In a match's first game, the first seat goes to the first name.
    assert not any(re.match(r"game-\w+-\d", name) or "By seat" in text for name, text in files.items())


def test_a_ladder_that_has_not_run_hides_its_listed_bots(organiser):
    empty_ladder(organiser.folder, "bots: [{name: Dugong, bot: random, team: Marsupials}]")
    files, key = publish(organiser, "--pseudonyms")
    assert (found_in(files, PERSONAL), list(key.values())) == (set(), ["Dugong"])
