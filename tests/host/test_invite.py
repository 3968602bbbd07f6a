import csv
import json
import stat

import pytest

from tests.course_sheets import gradebook, worksheet
from tests.host.hosted import rows


@pytest.fixture
def host(hosted):
    return hosted(hosting={"deadline": "2131-05-31"})


def invite(organiser, *arguments):
    invitations = json.loads(organiser("invite", *arguments, "--json").stdout)["invitations"]
    return {each["name"]: each["token"] for each in invitations}


def test_a_token_has_256_bits_and_is_stored_only_as_a_hash(host, organiser):
    tokens = invite(organiser, "Otter", " Grey  Heron ")
    assert {name: host.with_token(token).name for name, token in tokens.items()} == {
        "Otter": "Otter",
        "Grey Heron": "Grey Heron",
    }
    bits, session = bytes.fromhex(tokens["Otter"].removeprefix("arena_")), host.portal.log_in(tokens["Otter"])
    stored = b"".join(file.read_bytes() for file in organiser.folder.rglob("*") if file.is_file())
    assert len(bits) == 32
    assert not any(secret in stored for secret in (bits, bits.hex().encode(), session.encode()))
    assert invite(organiser) == {"Otter": None, "Grey Heron": None}


@pytest.mark.parametrize("flags", [(), ("--revoke",)])
def test_a_replaced_or_revoked_token_ends_with_its_cookies(host, organiser, flags):
    token = invite(organiser, "Otter")["Otter"]
    session = host.portal.log_in(token)
    assert host.with_session(session).name == "Otter"
    invite(organiser, "OTTER", *flags)
    assert (host.with_token(token), host.with_session(session)) == (None, None)
    assert host.with_token(invite(organiser, "Otter")["Otter"])


def test_a_roster_can_be_used_again_and_its_columns_reach_the_sheet_and_the_grades(host, organiser):
    roster = organiser.folder / "club.csv"
    roster.write_bytes(
        "\ufeffMembers\r\nE-mail;NAME;Team\r\no@club.example;Otter;River\r\n=1+1;Heron;\r\n".encode()
    )
    shown = organiser("invite", "--roster", roster, "--csv", "tokens.csv").stdout
    sheet = organiser.folder / "tokens.csv"
    otter, heron = csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines())
    assert (otter["name"], otter["team"], otter["E-mail"]) == ("Otter", "River", "o@club.example")
    assert (heron["E-mail"], otter["token"] in shown) == ("'=1+1", False)
    assert stat.S_IMODE(sheet.stat().st_mode) == 0o600

    organiser("invite", "Heron", "--revoke")
    roster.write_bytes(roster.read_bytes() + b";Sloth;\r\n")
    assert "exists" in organiser("invite", "--roster", roster, "--csv", sheet, code=2).stderr
    again = invite(organiser, "--roster", roster)
    assert [name for name, token in again.items() if token] == ["Sloth"]
    assert (host.with_token(otter["token"]).name, host.with_token(heron["token"])) == (
        "Otter",
        None,
    )

    with host.running():
        host.hand_in("Otter")
    row = organiser.grades()["Otter"]
    assert (row["team"], row["E-mail"]) == ("River", "o@club.example")


def test_the_owner_of_a_submitted_bot_gets_its_versions(host, organiser):
    organiser("submit", "Otter=tactician")
    status = host.portal.status(host.with_token(invite(organiser, "otter")["Otter"]))
    assert (status["name"], status["playing"]) == ("Otter", 1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["Otter", "Random"], 'has a bot named "Random"'),
        (["Otter", "otter"], "given twice"),
        (["Otter", "Heron@2"], "looks like a version"),
        (["Otter", "--until", "Friday"], '--until: "Friday" is not a date'),
        (["Otter", "--csv", "missing/tokens.csv"], "there is no folder"),
        (["Otter", "--csv", "tokens.xlsx"], "End its name with .csv"),
        (["Otter", "--revoke"], "has not been invited"),
        (["--revoke"], "name the entrants"),
        (["--roster", "ladder.yaml"], 'no row has a column "name"'),
    ],
)
def test_a_mistake_invites_nobody(host, organiser, arguments, words):
    assert words in organiser("invite", *arguments, code=2).stderr
    assert invite(organiser) == {}


@pytest.mark.parametrize(("sheet", "flags"), [(worksheet, []), (gradebook, ["--column", "UNO"])])
def test_a_class_that_was_invited_from_its_sheet_gets_its_marks_there(hosted, organiser, sheet, flags):
    host, path = hosted(marks=[{"points": 100}]), organiser.folder / "sheet.csv"
    path.write_text(sheet({101: "Student A", 102: "Student A"}))
    tokens = invite(organiser, "--roster", path)
    assert list(tokens) == ["Student A_101", "Student A_102"]
    organiser("rename", "Student A_102", "Otter")
    students = {101: "Student B", 102: "Student C"}
    path.write_text(sheet(students))
    assert invite(organiser, "--roster", path) == {"Student A_101": None, "Otter": None}

    with host.running():
        host.upload("Otter")
        host.until(lambda: "Otter" in rows(organiser))
    organiser("marks", "out.csv", "--gradebook", path, *flags)
    assert (organiser.folder / "out.csv").read_text() == sheet(students, {102: 100})
    assert "00102" in organiser.grades()["Otter"].values()
