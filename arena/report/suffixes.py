"""Refuses a name for an output that promises another format than the one that would be written."""

from pathlib import Path
from typing import NamedTuple

from arena.errors import InputError


class Output(NamedTuple):
    what: str
    suffixes: tuple[str, ...]
    """The usual one comes first."""


JSON_LINES = Output("games as JSON lines", (".jsonl", ".ndjson", ".json"))
GAMES = Output("games as JSON lines or CSV", (*JSON_LINES.suffixes, ".csv"))
STATE = Output("JSON", (".json",))
CSV = Output("CSV", (".csv",))
HTML = Output("a web page", (".html", ".htm"))
FOLDER = Output("a folder", ())

_ADVICE = {
    ".csv .tsv .xlsx .xls .ods": (
        "For a spreadsheet, use `arena standings --csv FILE.csv`, or `arena export FILE.csv` for the games."
    ),
    ".html .htm": "For web pages, use `arena site DIR`, or `arena replay ID --html FILE` for one game.",
    ".json .jsonl .ndjson": "For JSON, use `--json`, or `arena export FILE.jsonl` for the games.",
    ".md": "For a Markdown table, use `arena standings --markdown`.",
    ".gz .bz2 .xz .zst .zip .tar .tgz .7z": "Compress it afterwards.",
    ".pdf .docx .xml .parquet .npy .npz .pkl .db .png .jpg .gif .svg .mp4": "",
}
_KNOWN = {suffix: advice for suffixes, advice in _ADVICE.items() for suffix in suffixes.split()}


def check_suffix(path: Path, output: Output) -> None:
    """A suffix that promises nothing, such as .txt or none, is the user's own business."""
    suffix = path.suffix.lower()
    if suffix not in _KNOWN or suffix in output.suffixes:
        return
    alike = [each for each in output.suffixes if _KNOWN.get(each) == _KNOWN[suffix]]
    usual = alike or output.suffixes
    remedy = f"End its name with {usual[0]}." if usual else f"Leave out the {suffix}."
    raise InputError(
        f"{path} was not written: this writes {output.what}, not a {suffix} file. {remedy}",
        advice="" if alike else _KNOWN[suffix],
    )
