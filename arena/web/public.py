"""What a static site, and a visitor without the secret, learn of refused entries and of what bots wrote."""

from contextlib import suppress
from dataclasses import replace

from arena.errors import InputError
from arena.record.identity import Version
from arena.record.replay import Replay, ReplayEvent
from arena.report.scope import chosen_bot
from arena.report.standings.standings import Row, Standings
from arena.store.entries import EntryStatus
from arena.store.store import Store

HIDDEN = "(hidden)"
"""Stands in for private text in JSON, so that a script finds the same keys with and without the secret."""


def public_standings(standings: Standings) -> Standings:
    """An entry with no version was refused, even if it has been withdrawn since. Its row says no more."""
    hidden = replace(Row.idle(Version(HIDDEN, 0)), status=EntryStatus.REFUSED, reason=HIDDEN)
    accepted = [row for row in standings.absent if row.bot.number]
    return replace(standings, absent=(*accepted, *[hidden] * (len(standings.absent) - len(accepted))))


def check_public(store: Store, name: str) -> None:
    """A refused entry gets the same error as an unknown name, which suggests no other."""
    with suppress(InputError):
        if chosen_bot(store, name)[0].versions:
            return
    raise InputError(f'no bot on this ladder is named "{name}". The standings list the bots.')


def with_words_hidden(replay: Replay) -> Replay:
    """A private replay, with `HIDDEN` for each note and traceback."""

    def hide(event: ReplayEvent) -> ReplayEvent:
        return event | {key: HIDDEN for key in ("text", "detail") if key in event}

    return replay | {"events": list(map(hide, replay["events"]))}
