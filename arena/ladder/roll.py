"""Who is in play during a run, as bots are submitted, withdrawn and benched."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from arena.config.ladder import LadderConfig, load_ladder
from arena.errors import ArenaError
from arena.formats.types import Entrant
from arena.ladder.entrants import entrants_of
from arena.store.store import Store
from arena.text import Notify


class Roll:
    """A bot is checked under the ladder file as it is now. If the run has other settings, the bot waits."""

    def __init__(self, ladder: LadderConfig, store: Store, notify: Notify, *, hosted: bool = False) -> None:
        """A host follows the file by itself, and starts another run."""
        self._hosted = hosted
        self._ladder = ladder
        self._store = store
        self._notify = notify
        self._stamp: tuple[int, int] | None = None
        self._outdated = False
        self.entrants = entrants_of(ladder, store.entries.all())

    def update(self) -> bool:
        """Returns whether the entrants have changed."""
        before, after = self.entrants, entrants_of(self._ladder, self._store.entries.all())
        if not self._hosted:
            self._check_file()
        self.entrants = list(_without_new(before, after)) if self._outdated else after
        for news in _changes(before, self.entrants):
            self._notify(news)
        return before != self.entrants

    def reload(self) -> None:
        """After a void or an erasure, which are not to be reported as submissions and withdrawals."""
        stored = entrants_of(self._ladder, self._store.entries.all())
        if self._outdated:
            playing = {entrant.name: entrant.version for entrant in self.entrants}
            stored = [replace(each, version=playing[each.name]) for each in stored if each.name in playing]
        self.entrants = stored

    def _check_file(self) -> None:
        """A file that cannot be read, as while it is being edited, changes nothing."""
        with suppress(ArenaError, OSError):
            facts = self._ladder.path.stat()
            if (stamp := (facts.st_mtime_ns, facts.st_size)) == self._stamp:
                return
            self._stamp = stamp
            edited = load_ladder(self._ladder.path)
            outdated = _terms(edited) != _terms(self._ladder) or not self._store.seasons.is_current(edited)
            if outdated and not self._outdated:
                self._notify(
                    f"The settings in {self._ladder.path} have changed. This run keeps the old ones, so bots "
                    "that are submitted from now on wait. Stop it and start it again to play them."
                )
            self._outdated = outdated


def _terms(ladder: LadderConfig) -> tuple[object, ...]:
    return ladder.settings, ladder.seed, ladder.containers


def _without_new(before: list[Entrant], after: list[Entrant]) -> Iterator[Entrant]:
    now = {entrant.name: entrant for entrant in after}
    for entrant in before:
        if current := now.get(entrant.name):
            yield current if current.benched and current.version == entrant.version else entrant


def _changes(before: list[Entrant], after: list[Entrant]) -> Iterator[str]:
    playing = {(entrant.name, entrant.version) for entrant in before if not entrant.benched}
    for entrant in after:
        if not entrant.benched and (entrant.name, entrant.version) not in playing:
            yield f"{entrant.shown} was submitted, as version {entrant.version}."
    staying = {entrant.name for entrant in after}
    for name in sorted(entrant.shown for entrant in before if entrant.name not in staying):
        yield f"{name} was withdrawn."
