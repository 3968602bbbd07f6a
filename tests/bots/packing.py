"""Makes folders and archives, sound and unsound."""

import io
import stat
import tarfile
import zipfile

BOT = b"""from arena_sdk import Bot

class Passive(Bot):
    def play(self, turn):
        return turn.default
"""


def folder_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def zip_of(files, method=zipfile.ZIP_DEFLATED, kinds=None):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (kinds or {}).get(name, stat.S_IFREG) << 16
            archive.writestr(entry, content, method, compresslevel=1)
    return packed.getvalue()


def tar_of(files, compression="", kinds=None):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.type, entry.size = (kinds or {}).get(name, tarfile.REGTYPE), len(content)
            entry.linkname = "bot.py" if entry.issym() or entry.islnk() else ""
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()
