"""Every route of the application, as each visitor who must not learn or change anything of the owner's."""

import re
from types import SimpleNamespace
from urllib.parse import quote

import pytest

from arena.host.accounts import Accounts
from arena.host.database import HostDatabase
from arena.report.replays.stored import stored_replay
from arena.store.store import Store
from arena.web.routes import VIEWS
from tests.store.playing import SEED
from tests.web.hosting.hosts import SUBMIT, Host, bearer
from tests.web.ladders import LOG, MARKUP, NOTE, SOURCE, TRACEBACK, Visitor, eventful_ladder

OWNER = MARKUP
OWNERS_OWN = {LOG, NOTE, TRACEBACK, "private-file", "private-verdict", "private-output", "private-problem"}
NOBODYS = {SOURCE, SEED, "private-cell", "private-why", "tardy"}
QUERIES = ["", "?version=1", "?filename=bot.py", "?bot=tardy"]


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    host = Host(eventful_ladder(tmp_path_factory.mktemp("hosted")))
    with host.in_this_process():
        tokens = {name: host.invite(name) for name in (OWNER, "ann", "..", "Newcomer")}
        owner = bearer(tokens[OWNER])
        game = host.ask("api/games?fault=1").json()["games"][0]["id"]
        with Store.for_writing(host.ladder) as store, HostDatabase(host.ladder) as database:
            replay = stored_replay(store, store.games.find(game), private=True)
            store.entries.set_columns(OWNER, {"Mail": "private-cell"})
            Accounts(database).describe(Accounts(database).find(OWNER), None, (("Mail", "private-cell"),))
        upload = host.post("api/me/submissions?filename=private-file.py", owner, SOURCE.encode())["id"]
        host.finish(upload, reason=f"private-verdict {MARKUP}", log=f"private-output {MARKUP}")
        practice = host.post("api/me/practice", owner)["id"]
        counts = {"games": 2, "wins": 1, "faults": 1, "win_rate": 0.5, "win_rate_low": 0, "win_rate_high": 1}
        words = {"opponent": MARKUP, "problems": [f"private-problem {MARKUP}"]}
        results = [counts | words | {"replays": [{"id": game, "why": "fault"}]}]
        host.finish(practice, results=results, replays={game: replay})
        waiting = host.post(SUBMIT, owner, SOURCE.encode())["id"]
        values = {
            "task": [upload, practice, waiting],
            "game": [game],
            "id": [game],
            "name": [quote(OWNER, safe=""), "tardy", "live.js"],
        }
        yield SimpleNamespace(host=host, tokens=tokens, values=values, game=game)


def requests_of(contest):
    for route in contest.host.app.routes:
        paths = [route.path_format[1:]]
        for name in route.param_convertors:
            paths = [path.replace(f"{{{name}}}", value) for path in paths for value in contest.values[name]]
        for method in sorted(route.methods - {"HEAD"}):
            queries = QUERIES if method == "POST" or not route.param_convertors else [""]
            yield from ((route, method, path + query) for path in paths for query in queries)


def walk(contest, headers, methods=("GET", "POST")):
    """The private words that were shown, and each route's statuses. Nothing may change."""
    before, seen, statuses = contest.host.state(), set(), {}
    for route, method, path in requests_of(contest):
        if method in methods:
            body = b"token=x" if method == "POST" else b""
            response = contest.host.ask(path, headers, method, content=body)
            seen |= {word for word in OWNERS_OWN | NOBODYS if word in response.text and word not in path}
            statuses.setdefault((method, route.path), set()).add(response.status_code)
            assert response.status_code < 500
            assert not any(name.startswith("access-control") for name in response.headers)
            if "html" in response.headers.get("content-type", ""):
                assert "<img src=x" not in response.text
                assert not re.search("arena (run|standings|logs|serve|submit BOT)", response.text)
            if any(word in response.text for word in OWNERS_OWN):
                assert response.headers["cache-control"] == "no-store"
    assert contest.host.state() == before
    return seen, statuses


def private_routes(statuses):
    return {status for (_, path), each in statuses.items() if path.startswith("/api/me") for status in each}


def test_the_owner_is_shown_their_own_and_a_stranger_nothing_of_it_afterwards(contest):
    assert walk(contest, contest.host.cookie(contest.tokens[OWNER]), ["GET"])[0] == OWNERS_OWN
    seen, statuses = walk(contest, {"X-Forwarded-For": "127.0.0.1", "Host": "localhost"})
    assert (seen, private_routes(statuses)) == (set(), {401})


def test_a_revoked_token_and_its_cookie_give_nothing(contest):
    host = contest.host
    token, cookie = contest.tokens[OWNER], host.cookie(contest.tokens[OWNER])
    assert LOG in host.ask(f"bots/{contest.values['name'][0]}", cookie).text
    host.revoke(OWNER)
    try:
        for headers in (bearer(token), cookie):
            seen, statuses = walk(contest, headers)
            assert (seen, private_routes(statuses) - {429}) == (set(), {401})
        assert "set-cookie" not in host.log_in(token).headers
    finally:
        contest.tokens[OWNER] = host.invite(OWNER)


@pytest.mark.parametrize("name", ["ann", "Newcomer"], ids=["its opponent", "with no entry"])
def test_another_entrant_is_shown_nothing_of_the_owners(contest, name):
    seen, statuses = walk(contest, bearer(contest.tokens[name]), ["GET"])
    assert seen == set()
    assert {status for (_, path), each in statuses.items() if "{task}" in path for status in each} == {404}


def test_another_entrants_writes_change_nothing_of_the_owners(contest):
    def owners():
        return contest.host.ask("api/me", bearer(contest.tokens[OWNER])).json() | {"now": None}

    before, made = owners(), 0
    for _, method, path in requests_of(contest):
        if method == "POST":
            body = b"# mine" if "filename" in path else b""
            named = f"{path}{'&' if '?' in path else '?'}name={quote(OWNER)}&account=1"
            made += contest.host.ask(named, bearer(contest.tokens[".."]), method, content=body).is_success
    assert made >= 3
    assert owners() == before


@pytest.mark.parametrize("origin", ["https://evil.example", "http://127.0.0.1:1", "null", None])
def test_a_cookie_from_another_origin_changes_nothing(contest, origin):
    """A browser keeps the answer to a GET from such a page, since no route allows CORS."""
    host, token = contest.host, contest.tokens[OWNER]
    headers = {"Cookie": host.cookie(token)["Cookie"]} | ({"Origin": origin} if origin else {})
    seen, statuses = walk(contest, headers, ["POST"])
    assert (seen, set.union(*statuses.values())) == (set(), {403})
    headers.pop("Cookie")
    assert host.ask("login", headers, "POST", data={"token": token}).status_code == 403


def test_a_token_in_the_query_counts_for_nothing(contest):
    token = contest.tokens[OWNER]
    assert contest.host.ask(f"api/me?token={token}&secret={token}&access_token={token}").status_code == 401
    assert "set-cookie" not in contest.host.ask(f"login?token={token}").headers


def test_the_public_json_is_that_of_arena_serve(contest):
    visitor = Visitor(contest.host.ladder, private=False)
    for route in (path for path in VIEWS if path.startswith("/api/")):
        path = route.replace("{name:path}", "ann").replace("{id}", contest.game)
        assert contest.host.ask(path[1:]).json() == visitor.get(path)
