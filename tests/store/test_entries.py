import pytest

from arena.errors import InputError
from arena.record.identity import Version
from arena.store.entries import EntryStatus, Student
from arena.store.logs import LOG_LIMIT
from tests.store.playing import enter


def test_only_changed_files_make_a_new_version(store):
    assert [enter(store, "ann", source).number for source in ("one", "one", "two", "one")] == [1, 1, 2, 1]
    assert store.entries.package("ann", 2).files() == {"bot.py": b"# two"}
    assert store.entries.package("ann").files() == {"bot.py": b"# one"}


def test_a_refused_entrant_is_kept_with_its_team_columns_and_reason(store):
    store.entries.refuse("ann", "no bot.py\x1b[2J")
    store.entries.set_team("ann", "red")
    store.entries.set_columns("ann", {"Number": "007", "Class": "9b"})

    ann = store.entries.find("ann")
    assert (ann.status, ann.reason, ann.latest) == (EntryStatus.REFUSED, r"no bot.py\x1b[2J", 0)
    assert (ann.team, ann.columns) == ("red", (("Number", "007"), ("Class", "9b")))


def test_a_refused_resubmission_leaves_the_last_version_playing(store):
    enter(store, "ann")
    store.entries.refuse("ann", "a syntax error", "abc")

    assert store.entries.find("ann").status is EntryStatus.ACTIVE
    assert [(each.reason, each.digest) for each in store.entries.refusals("ann")] == [
        ("a syntax error", "abc")
    ]


@pytest.mark.parametrize("typed", ["Zoë Li", "ZOË  li ", "Zoe\u0308 Li"])
def test_a_name_is_found_however_it_is_typed(store, typed):
    enter(store, "Zoë Li")
    assert store.entries.named(typed).name == "Zoë Li"


@pytest.mark.parametrize(
    ("typed", "words"),
    [("tactican", 'Did you mean "tactician"'), ("' OR 1 --", "no bot on this"), ("\udcff", "not valid text")],
)
def test_an_unknown_name_is_refused(store, typed, words):
    enter(store, "tactician")
    with pytest.raises(InputError, match=words):
        store.entries.named(typed)


def test_no_two_names_share_a_log_and_none_leaves_the_folder(store):
    names = ["ann", "Ann", "a/n", "a_n", "../ann", "නිමල්", "කමල්", "x" * 100]
    for name in names:
        store.logs.append(Version(name), name)

    assert [store.logs.read(Version(name)) for name in names] == names
    assert len({store.logs.path(Version(name)).parent for name in names}) == 1


def test_a_long_log_keeps_its_beginning_and_its_end(store):
    ann = Version("ann")
    for text in ("first\n", *["x" * 400_000] * 8, "\x1b[31mlast\r\n"):
        store.logs.append(ann, text)

    log = store.logs.read(ann)
    assert (log[:6], log[-13:]) == ("first\n", "\\x1b[31mlast\n")
    assert "the middle of this log was dropped" in log
    assert len(log) <= LOG_LIMIT


@pytest.mark.parametrize("number", [0, 2])
def test_a_version_that_does_not_exist_is_named(store, number):
    enter(store, "ann")
    with pytest.raises(InputError, match=f"has no version {number}. Its latest is 1"):
        store.entries.package("ann", number)


def test_a_renamed_entry_keeps_its_key_and_answers_to_both_names(store):
    enter(store, "Otter", "one")
    store.entries.set_shown("Otter", "Sea Lion")

    for name in ("Otter", "OTTER", "Sea Lion", " sea  lion"):
        entry = store.entries.named(name)
        assert (entry.name, entry.shown) == ("Otter", "Sea Lion")
    with pytest.raises(InputError, match='Did you mean "Sea Lion"'):
        store.entries.named("Sea Loin")
    store.entries.set_shown("Otter", "Otter")
    assert store.entries.called("Sea Lion") is None


def test_an_entry_keeps_its_student_and_each_version_whether_it_was_late(store):
    for source in ("one", "two"):
        enter(store, "Otter", source)
    store.entries.set_student("Otter", Student("canvas", "007"))
    store.entries.set_late("Otter", 2, True)

    entry = store.entries.named("Otter")
    assert entry.student == Student("canvas", "007")
    assert [version.late for version in entry.versions] == [False, True]
