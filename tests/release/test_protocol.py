"""Wire protocol 1, as release 0.1.0 spoke it. The samples are never remade: see released.py."""

import re

from tests.release.released import ODD_RULES, ROOT, TERMS, digests, released

PROTOCOL = released("protocol")


def declarations():
    """The statements of each message, enum and service, without comments."""
    text = re.sub(r"//.*", "", (ROOT / "proto/arena/v1/arena.proto").read_text("utf-8"))
    found = {"file": re.findall(r"^(?:syntax|package) [^;]+", text, re.MULTILINE)}
    for name, body in re.findall(r"^(\w+ \w+) \{(.*?)^\}", text, re.MULTILINE | re.DOTALL):
        found[name] = [" ".join(line.split()) for line in re.findall(r"(\w[^;{}\[]*)[^;{}]*;", body)]
    return found


def played(user):
    table = ("protocol_1", "careless.py", "protocol_1", "--rules", ODD_RULES, "--games", 12)
    options = ("--seed", "released", "--workers", 1, *TERMS)
    return user.lines("match", *table, *options, "--replays", "-", "--private")


def test_every_field_has_its_name_number_and_type():
    now = declarations()
    then = [(name, line) for name, lines in PROTOCOL["declarations"].items() for line in lines]
    assert [(name, line) for name, line in then if line not in now.get(name, [])] == []


def test_a_client_of_protocol_1_is_told_the_same_and_plays_without_a_fault(user):
    replays = played(user)
    faulty = {
        game["seats"][event["seat"]] for game in replays for event in game["events"] if "fault" in event
    }

    assert faulty == {"careless"}
    assert digests(replays)[""] == PROTOCOL["games"]
