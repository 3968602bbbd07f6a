"""The styles and scripts, and the policy that lets a page load nothing else.

Scripts are joined, not imported as modules, because a browser refuses modules to a page opened from disk.
"""

import base64
import hashlib
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent / "static"
_PARTS = {
    "pages.css": ["base", *(f"pages/{part}" for part in ("widgets", "live", "tables", "charts", "stages"))],
    "viewer.css": [
        "base",
        *(f"viewer/{part}" for part in ("cards", "themes", "table", "piles", "story", "player")),
    ],
    "live.js": ["pages/live"],
    "viewer.js": [
        f"viewer/{part}" for part in ("steps", "positions", "cards", "words", "table", "story", "player")
    ],
    "icon.svg": ["icon"],
}
ASSETS = tuple(_PARTS)


@cache
def asset(name: str) -> str:
    files = ((_FOLDER / part).with_suffix(Path(name).suffix) for part in _PARTS[name])
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def data_address(name: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(asset(name).encode()).decode()


def policy(*, inline: bool = False) -> str:
    """The content security policy. A page that carries the viewer `inline` may run just that text."""
    script, style, image, connect = (
        (_hash("viewer.js"), _hash("viewer.css"), "data:", "'none'") if inline else ("'self'",) * 4
    )
    return (
        f"default-src 'none'; script-src {script}; style-src {style}; img-src {image}; "
        f"connect-src {connect}; form-action {connect}; base-uri 'none'"
    )


def _hash(name: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(asset(name).encode()).digest()).decode()}'"
