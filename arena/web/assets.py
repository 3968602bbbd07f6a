"""The styles and scripts, and the policy that lets a page load nothing else.

Scripts are joined, not imported as modules, because a browser refuses modules to a page opened from disk.
"""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Literal

_FOLDER = Path(__file__).parent / "static"
_PARTS = {
    "pages.css": ["base", *(f"pages/{part}" for part in ("widgets", "live", "tables", "charts", "stages"))],
    "viewer.css": [
        "base",
        *(f"viewer/{part}" for part in ("cards", "themes", "table", "piles", "story", "chances", "player")),
    ],
    "live.js": ["pages/live"],
    "viewer.js": [
        f"viewer/{part}"
        for part in ("steps", "positions", "cards", "words", "table", "story", "chances", "player")
    ],
    "icon.svg": ["icon"],
    "hosting.css": ["hosting/entrant"],
    "hosting.js": [f"hosting/{part}" for part in ("times", "packing", "handing-in")],
}
ASSETS = tuple(_PARTS)
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
"""`mimetypes` would ask the Windows registry, where scripts are often plain text."""
SITE_ASSETS = ("pages.css", "viewer.css", "viewer.js", "icon.svg")


@cache
def asset(name: str) -> str:
    files = ((_FOLDER / part).with_suffix(Path(name).suffix) for part in _PARTS[name])
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def data_address(name: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(asset(name).encode()).decode()


def policy(form: Literal["served", "site", "single"]) -> str:
    """The content security policy. A single file may run just the text of the viewer that it carries."""
    if form == "single":
        script, style, image = _hash("viewer.js"), _hash("viewer.css"), "data:"
    else:  # whether 'self' covers the other files on a disk is left to each browser
        script = style = image = "'self' file:" if form == "site" else "'self'"
    server = "'self'" if form == "served" else "'none'"
    return (
        f"default-src 'none'; script-src {script}; style-src {style}; img-src {image}; "
        f"connect-src {server}; form-action {server}; base-uri 'none'"
    )


def _hash(name: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(asset(name).encode()).digest()).decode()}'"
