from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    """One set-up that passed. One that fails raises instead."""

    name: str
    versions: str
    digest: str
    """The last line that `_trial.py` printed there."""
