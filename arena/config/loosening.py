"""Which changes to the settings only loosen limits, so that the games played before them can still count."""

from dataclasses import replace

from arena.config.settings import Limits, Settings
from arena.config.stored import settings_to_json
from arena.config.terms import show_limits

_LOOSER_WHEN_HIGHER = ("move_time", "time_bank", "start_time", "memory", "cpus", "processes")
"""Not `tables`: more open games ask more memory of one bot, and fewer give another smaller batches."""


def raised(old: Limits, new: Limits) -> dict[str, tuple[str, str]]:
    """The limits that are looser now, each with both values as a ladder file would give them."""
    before, after = show_limits(old), show_limits(new)
    keys = (key for key in _LOOSER_WHEN_HIGHER if getattr(new, key) > getattr(old, key))
    return {key: (before[key], after[key]) for key in keys}


def with_raised(settings: Settings, limits: Limits) -> Settings:
    """The settings with those of `limits` that are looser than their own."""
    looser = {key: getattr(limits, key) for key in raised(settings.limits, limits)}
    return replace(settings, limits=replace(settings.limits, **looser))


def is_same_or_looser(old: Settings, new: Settings) -> bool:
    return settings_to_json(with_raised(old, new.limits)) == settings_to_json(new)


def describe_raised(old: Limits, new: Limits) -> str:
    """
    >>> describe_raised(Limits(), Limits(move_time=0.2, cpus=2))
    'move_time was raised from 100ms to 200ms and cpus from 1 to 2'
    """
    parts = [
        f"{key}{' was raised' * (not at)} from {before} to {after}"
        for at, (key, (before, after)) in enumerate(raised(old, new).items())
    ]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
