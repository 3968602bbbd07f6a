import gzip
import io
import random
import stat
import struct
import tarfile
import tracemalloc
import zipfile
from functools import partial
from pathlib import PurePosixPath

import pytest

from arena.bots import intake
from arena.bots.archives import list_archive
from arena.bots.package import Package
from arena.errors import InputError
from tests.bots.packing import BOT, tar_of, zip_of

FUZZ_ROUNDS = 400
FILES = {"bot.py": BOT, "data/weights.bin": bytes(range(256))}
PACKERS = {
    "zip": zip_of,
    "stored zip": partial(zip_of, method=zipfile.ZIP_STORED),
    **{f"tar {way}".strip(): partial(tar_of, compression=way) for way in ("", "gz", "bz2", "xz")},
}
both_kinds = pytest.mark.parametrize("pack", [zip_of, tar_of])


def read(archive):
    return intake.read_files(intake.wanted(list_archive(io.BytesIO(archive))))


def refusal(archive):
    with pytest.raises(InputError) as raised:
        read(archive)
    return str(raised.value)


@pytest.mark.parametrize("kind", PACKERS)
@pytest.mark.parametrize("around", ["", "./", "my bot/", "homework/my bot/"])
def test_an_archive_gives_the_bots_files_whatever_folder_is_around_them(kind, around):
    assert read(PACKERS[kind]({around + name: content for name, content in FILES.items()})) == FILES


def test_a_zip_from_macos_loses_its_litter_and_keeps_its_names():
    litter = ["bot/", "bot/.DS_Store", "__MACOSX/", "__MACOSX/bot/._bot.py"]
    archive = zip_of({**dict.fromkeys(litter, b""), "bot/bot.py": BOT, "bot/cafe##.txt": b"x"})
    # Finder writes a name as decomposed UTF-8, and does not set the flag that says so.
    assert read(archive.replace(b"e##", "e\u0301".encode())) == {"bot.py": BOT, "café.txt": b"x"}


def test_a_zip_from_windows_has_backslashes_and_any_letter_case():
    files = {"My Bot\\": b"", "My Bot\\Bot.PY": BOT, "My Bot\\data\\a.txt": b"a", "My Bot\\Thumbs.db": b"x"}
    assert read(zip_of(files, kinds=dict.fromkeys(files, 0))) == {"bot.py": BOT, "data/a.txt": b"a"}


@both_kinds
def test_a_virtual_environment_is_left_out_with_its_links(pack):
    link = stat.S_IFLNK if pack is zip_of else tarfile.SYMTYPE
    files = {"bot.py": BOT, ".venv/bin/python": b"", ".git/HEAD": b"x", "__pycache__/bot.pyc": b"x"}
    assert read(pack(files, kinds={".venv/bin/python": link})) == {"bot.py": BOT}


@both_kinds
@pytest.mark.parametrize("name", ["../x", "a/../../x", "/x", "..\\x", "\\x", "C:\\x", ".git/../../x"])
def test_a_path_outside_the_folder_is_refused(pack, name):
    assert "outside the bot's folder" in refusal(pack({"bot.py": BOT, name: b"x"}))


@pytest.mark.parametrize(
    ("pack", "kind", "words"),
    [
        (zip_of, stat.S_IFLNK, "is a link"),
        (zip_of, stat.S_IFCHR, "is a special file"),
        (tar_of, tarfile.SYMTYPE, "is a link"),
        (tar_of, tarfile.LNKTYPE, "is a link"),
        (tar_of, tarfile.CHRTYPE, "is a special file"),
        (tar_of, tarfile.BLKTYPE, "is a special file"),
        (tar_of, tarfile.FIFOTYPE, "a pipe"),
    ],
)
def test_only_plain_files_are_taken(pack, kind, words):
    message = refusal(pack({"bot.py": BOT, "odd": b""}, kinds={"odd": kind}))
    assert message.startswith("odd ")
    assert words in message


@both_kinds
@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["a\x1b[2J"], "not plain text"),
        (["a\nb"], "not plain text"),
        (["a" * 241], "over 240 bytes"),
        ([".wh.bot.py"], "Docker reserves names"),
        (["./bot.py"], "bot.py twice"),
        (["a", "a/b"], "both a file and a folder"),
    ],
)
def test_a_name_that_could_mislead_is_refused(pack, names, words):
    assert words in refusal(pack({"bot.py": BOT, **dict.fromkeys(names, b"x")}))


@both_kinds
def test_a_bot_cannot_bring_its_own_pins(pack):
    files = read(pack({"bot.py": BOT, ".arena/pins.txt": b"--index-url=x"}))
    assert files == {"bot.py": BOT}


def test_the_limit_on_files_is_exact():
    files = {str(number): b"" for number in range(intake.MAX_FILES)}
    assert len(read(zip_of(files))) == 5000
    assert "more than 5,000 files" in refusal(zip_of({**files, "more": b""}))


def test_entries_that_are_left_out_are_counted_too(monkeypatch):
    monkeypatch.setattr(intake, "MAX_ENTRIES", 50)
    assert "more than 50 entries" in refusal(tar_of({f".git/{number}": b"" for number in range(51)}))


def tar_bomb(name, kind, mebibytes):
    """Joined gzip members read as one stream, so this is quick to make at any size."""
    entry = tarfile.TarInfo(name)
    entry.type, entry.size = kind, mebibytes << 20
    return gzip.compress(entry.tobuf()) + gzip.compress(bytes(2**20)) * (mebibytes + 1)


@pytest.mark.parametrize(
    ("bomb", "words"),
    [
        (lambda: zip_of({"zeros": bytes(101 << 20)}), "limit of 100 MiB"),
        (lambda: tar_bomb("zeros", tarfile.REGTYPE, 150), "limit of 100 MiB"),
        (lambda: tar_bomb(".git/zeros", tarfile.REGTYPE, 2000), "more than 1 GiB"),
        (lambda: tar_bomb("name", tarfile.GNUTYPE_LONGNAME, 900), "headers are too large"),
        (lambda: tar_bomb("header", tarfile.XHDTYPE, 900), "headers are too large"),
        (lambda: zip_of({"zeros": bytes(2**20)}, zipfile.ZIP_BZIP2), "compressed in an unusual way"),
    ],
    ids=["zip", "tar", "left out", "long name", "pax header", "bzip2 in a zip"],
)
def test_a_bomb_is_refused_within_the_size_limit(bomb, words):
    archive = bomb()
    tracemalloc.start()
    try:
        assert words in refusal(archive)
        assert tracemalloc.get_traced_memory()[1] < 1.1 * intake.MAX_BYTES
    finally:
        tracemalloc.stop()


def with_directory_field(archive, offset, form, value):
    changed = bytearray(archive)
    struct.pack_into(form, changed, archive.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def test_a_zip_that_understates_a_size_is_damaged():
    assert "damaged" in refusal(with_directory_field(zip_of({"zeros": bytes(2**20)}), 24, "<I", 10))


def test_a_zip_with_a_password_is_named_as_such():
    assert "bot.py is encrypted" in refusal(with_directory_field(zip_of(FILES), 8, "<H", 1))


@pytest.mark.parametrize("kind", PACKERS)
def test_an_upload_that_was_cut_off_never_passes_for_a_smaller_bot(kind):
    archive = PACKERS[kind](FILES)
    for length in range(0, min(len(archive), 2100), 4):
        try:
            files = read(archive[:length])
        except InputError:
            continue
        assert files == FILES, length


def test_a_compressed_tars_checksum_is_checked():
    archive = gzip.compress(tar_of(FILES), compresslevel=0)
    assert "damaged" in refusal(archive.replace(b"turn.default", b"turn.defeult"))


def mutated(archive, rng):
    data = bytearray(archive)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(min(len(data), 3000))
        noise = rng.choice(
            [rng.randbytes(1), rng.randbytes(4), b"\0\0", b"\xff" * 4, b"../", b"-1", b"7777777"]
        )
        data[at : at + rng.choice([len(noise)] * 4 + [0])] = noise
    return bytes(data)


def with_sound_checksums(tar):
    """Or nearly every change to a header would end at the first check."""
    blocks = [bytearray(tar[start : start + 512]) for start in range(0, len(tar), 512)]
    for block in blocks:
        if block[257:262] == b"ustar":
            block[148:156] = b" " * 8
            block[148:155] = b"%06o\0" % sum(block)
    return b"".join(blocks)


@pytest.mark.parametrize("kind", PACKERS)
def test_any_damage_gives_sound_files_or_a_refusal(kind):
    rng = random.Random(kind)
    archive = PACKERS[kind]({**FILES, "é" * 60: b"a name that needs a header of its own"})
    refused = 0
    for _ in range(FUZZ_ROUNDS):
        try:
            files = read(with_sound_checksums(mutated(archive, rng)))
        except InputError:
            refused += 1
            continue
        assert Package.of(files).files() == files
        assert not any(name.startswith("/") or ".." in PurePosixPath(name).parts for name in files)
    assert refused > FUZZ_ROUNDS / 10
