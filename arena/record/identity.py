"""What names a match and its games. Shuffles and ids derive from these texts, so they can never change."""

import hashlib
import json
import re
from contextlib import suppress
from typing import NamedTuple, Self

from arena.errors import InputError
from arena.text import erased_name

_GAME_ID = re.compile(r"([0-9a-f]{10})-([0-9]{1,10})")
_SHARED = "shared"


class Version(NamedTuple):
    """One version of a bot."""

    name: str
    number: int = 1

    def __str__(self) -> str:
        return f"{self.name}@{self.number}"

    @property
    def brief(self) -> str:
        """A first version goes by its name alone."""
        return self.name if self.number <= 1 else str(self)


class MatchKey(NamedTuple):
    lineup: tuple[Version, ...]
    stage: int = 0
    meeting: int = 0
    """Tells apart the matches that one line-up has in one stage."""
    shared: bool = False
    """Whether every entrant gets these deals. The entrant is then first in the line-up."""

    @property
    def text(self) -> str:
        """What `arena.record.keys` derives the shuffles from."""
        return json.dumps([*self[:3], *[_SHARED] * self.shared], separators=(",", ":"))

    @classmethod
    def parse(cls, text: str) -> Self:
        lineup, stage, meeting, *more = json.loads(text)
        if more not in ([], [_SHARED]):
            raise ValueError("this is not a match key")
        return cls(tuple(Version(*version) for version in lineup), stage, meeting, bool(more))


def shared_key(text: str) -> MatchKey | None:
    """The key with this text, if its deals are shared. Outside a ladder, the text is no key at all."""
    if text.endswith(f',"{_SHARED}"]'):
        with suppress(ValueError, TypeError, RecursionError):
            return MatchKey.parse(text)
    return None


def erased_bot(number: int) -> Version:
    """Stands for an erased bot in the draws. No entry can have such a name, or a version 0."""
    return Version(erased_name(number), 0)


def match_tag(key_text: str, salt: int = 0) -> str:
    """What the ids of a match's games begin with. The salt tells apart the matches that share a key."""
    return hashlib.blake2b(f"{salt} {key_text}".encode(), digest_size=5).hexdigest()


def game_id(tag: str, number: int) -> str:
    return f"{tag}-{number}"


def parse_game_id(text: str) -> tuple[str, int]:
    """The match's tag and the game's number."""
    if found := _GAME_ID.fullmatch(text.strip().lower()):
        return found[1], int(found[2])
    raise InputError(
        f'"{text}" is not a game\'s id, which looks like 3f9a1c20d4-17. `arena games` lists them.'
    )
