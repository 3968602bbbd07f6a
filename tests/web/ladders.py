"""Ladders with results, and a way to ask the server's application with no socket."""

import asyncio

import httpx

from arena.config.settings import Settings
from arena.record.identity import MatchKey, Version
from arena.store.store import Store
from arena.web.routes import application
from arena.web.secret import Secret
from tests.store.playing import SEED, enter, fill, games

MARKUP = "<img src=x onerror=alert(1)>"
BREAKOUT = "</script></pre><img src=x onerror=alert(2)>\x1b[2J\u202e"
BREAKOUT_AS_TEXT = r"</script></pre><img src=x onerror=alert(2)>\x1b[2J\u202e"
AWKWARD = "../a b/?c#d%20"

SOURCE, LOG, NOTE, TRACEBACK, REFUSAL = (f"private-{what}" for what in ("src", "log", "note", "trace", "why"))


def empty_ladder(folder, text=""):
    path = folder / "ladder.yaml"
    path.write_text(f"seed: {SEED}\n{text}")
    return path


def eventful_ladder(folder):
    """`MARKUP` times out in each game of its own match with `ann`, and writes wherever a bot can."""
    path = empty_ladder(folder, f"name: '{MARKUP} cup'\ngames: 30\n")
    with Store.for_writing(path) as store:
        enter(store, "ann", "an earlier version")
        lineup = tuple(sorted(enter(store, name, SOURCE) for name in (MARKUP, "ann")))
        key = MatchKey(lineup)
        match = store.matches.begin(store.seasons.begin(Settings(), SEED), key)
        store.games.add(match, list(map(_with_words, games(range(30), key=key.text, faulty=[0]))))
        fill(store, ["ann", AWKWARD], 30, weak=[AWKWARD])
        fill(store, [MARKUP, ".."], 30)
        store.logs.append(Version(MARKUP), LOG + BREAKOUT)
        store.entries.set_team(MARKUP, MARKUP)
        store.entries.refuse("tardy", f"it has no bot.py {MARKUP}\n{REFUSAL}")
    return path


def _with_words(record):
    return record._replace(
        faults=tuple(fault._replace(detail=TRACEBACK + BREAKOUT) for fault in record.faults),
        notes=tuple(note._replace(text=NOTE + BREAKOUT) for note in record.notes),
    )


class Visitor:
    """A `private` one has the cookie that the secret link gives."""

    def __init__(self, ladder, *, private=True, shared=False, headers=None):
        self.secret = secret = Secret("http://localhost/")
        self._transport = httpx.ASGITransport(application(ladder, secret, shared=shared))
        self.headers = ({"Cookie": f"{secret.cookie_name}={secret.value}"} if private else {}) | (
            headers or {}
        )

    def ask(self, path, method="GET"):
        async def once():
            async with httpx.AsyncClient(transport=self._transport, base_url="http://localhost") as client:
                return await client.request(method, path, headers=self.headers)

        return asyncio.run(once())

    def get(self, path, status=200):
        response = self.ask(path)
        assert response.status_code == status, response.text
        return response.json() if path.startswith("/api/") else response.text

    def faulty_game(self):
        return self.get("/api/games?fault=1")["games"][0]["id"]
