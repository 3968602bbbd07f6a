"""Settings as a store keeps them.

Defaults are left out, so that a release with a new option starts no fresh standings. Equal settings give
equal text.
"""

import json
from dataclasses import asdict
from typing import Any

from arena.config.settings import Limits, Settings
from arena_sdk.engine import Penalties, Rules


def settings_to_json(settings: Settings) -> str:
    parts = {
        "rules": {key: value for key, value in settings.rules.changes().items() if key != "theme"},
        "seats": settings.seats if settings.seats != Settings.seats else None,
        "limits": _changes(settings.limits),
        "penalties": _changes(settings.penalties),
        "deals": settings.deals if settings.deals != Settings.deals else None,
    }
    return json.dumps({key: part for key, part in parts.items() if part}, sort_keys=True)


def settings_from_json(text: str) -> Settings:
    """The inverse of `settings_to_json`, except for the theme. It raises ValueError for anything else."""
    try:
        parts = json.loads(text)
        return Settings(
            Rules.from_dict(parts.get("rules", {})),
            parts.get("seats", Settings.seats),
            Limits(**parts.get("limits", {})),
            Penalties(**parts.get("penalties", {})),
            parts.get("deals", Settings.deals),
        )
    except (TypeError, AttributeError) as error:
        raise ValueError("the settings are damaged, or from a newer version") from error


def _changes(value: Limits | Penalties) -> dict[str, Any]:
    defaults = asdict(type(value)())
    # Each takes its default's type, since 2 and 2.0 are one setting and JSON would spell them apart.
    return {key: type(defaults[key])(given) for key, given in asdict(value).items() if given != defaults[key]}
