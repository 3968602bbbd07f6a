import pytest

from arena.config.roster import read_roster
from arena.errors import InputError

CLEAN = 'path,name,team,Number\na.zip,"Otter, Team",red,007\nb.zip,නිමල්,,010\n'
ROWS = [
    ("a.zip", "Otter, Team", "red", (("Number", "007"),)),
    ("b.zip", "නිමල්", "", (("Number", "010"),)),
]
SEMICOLONS = "path;name;team;Number\na.zip;Otter, Team;red;007\nb.zip;නිමල්;;010\n"
SAVED_AS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "a separator line": "sep=;\n" + SEMICOLONS,
    "a BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "UTF-16": CLEAN.encode("utf-16"),
    "other case": CLEAN.replace("path,name,team", "PATH, Name ,Team"),
    "titles": 'Paths to "glory; 2031,,,\n\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "spaces around quotes": CLEAN.replace('"Otter, Team"', ' "Otter, Team" '),
    "guarded numbers": CLEAN.replace("007", '="007"').replace("010", "'010"),
    "a repeated header": CLEAN.replace("b.zip", "path,name,team,Number\nb.zip"),
    "another order": 'Number,team,name,path\n007,red,"Otter, Team",a.zip\n010,,නිමල්,b.zip',
}


def read(tmp_path, content, name="roster.csv"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [row[1:] for row in read_roster(tmp_path / name)]


@pytest.mark.parametrize("form", SAVED_AS)
def test_it_reads_the_same_however_it_was_saved(tmp_path, form):
    assert read(tmp_path, SAVED_AS[form]) == ROWS


def test_only_the_path_is_needed(tmp_path):
    assert read(tmp_path, "path\na.zip") == [("a.zip", None, None, ())]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", 'no row has a column "path"'),
        ("a.zip,Ann", 'no row has a column "path"'),
        ("path,name\n\n", "no entrant under the header"),
        ("path,name,NAME\na,b,c", ':1: two columns are named "name"'),
        ("Title\npath,name\n\na.zip,Otter, Team", ':4: "Team" is in column 3, which has no heading'),
        ('path,name\na.zip,"Ann\nb.zip,Bo\n', ":2: this row has a misplaced quotation mark"),
        ("path,name,Number\n,,7", ":2: this row has neither a path nor a name"),
        ("path,name\na.zip,Ann@2", ":2: the name"),
        ("path,name\na.zip,Zoë".encode("cp1252"), ":2: this is not Unicode text"),
        ("path,note\na.zip," + "x" * 1001, "1,000 characters a cell"),
        ("path\n" + "a.zip\n" * 1001, "the limit is 1,000"),
        ("path\n" + " " * 2**20, "larger than the limit"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_mistake_is_named_with_its_line(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_a_workbook_is_told_from_a_roster(tmp_path):
    with pytest.raises(InputError, match="CSV UTF-8"):
        read(tmp_path, b"PK\x03\x04", "roster.xlsx")


def test_a_western_code_page_is_read_with_a_warning_and_another_is_refused(tmp_path):
    path, warnings = tmp_path / "roster.csv", []
    path.write_bytes("path;name\na.zip;Zoë Müller".encode("cp1252"))
    assert read_roster(path, warnings.append)[0].name == "Zoë Müller"
    assert 'If "Zoë" is wrong' in warnings[0]
    path.write_bytes("path;name\na.zip;Иван".encode("cp1251"))
    with pytest.raises(InputError, match=":2: this is not Unicode text"):
        read_roster(path, warnings.append)
