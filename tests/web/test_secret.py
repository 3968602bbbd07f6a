import pytest

from tests.web.ladders import NOTE, TRACEBACK, Visitor


@pytest.fixture
def visitor(ladder):
    return Visitor(ladder, private=False)


def test_the_link_gives_a_cookie_and_leads_to_the_address_without_it(visitor):
    answer = visitor.ask(f"/bots/b%20a%3F@1?fault=1&secret={visitor.secret.value}")
    cookie, *attributes = answer.headers["set-cookie"].split("; ")

    assert (answer.status_code, answer.headers["location"]) == (303, "/bots/b%20a%3F@1?fault=1")
    assert attributes == ["Path=/", "HttpOnly", "SameSite=Lax"]
    assert (answer.headers["cache-control"], answer.headers["referrer-policy"]) == ("no-store", "no-referrer")
    visitor.headers["Cookie"] = cookie
    page = visitor.ask("/")
    assert "tardy" in page.text
    assert visitor.secret.value not in page.text
    assert page.headers["cache-control"] == "no-store"


def test_the_link_never_leads_to_another_host(visitor):
    answer = visitor.ask(f"/%2F%5Celsewhere.invalid?secret={visitor.secret.value}")
    assert answer.headers["location"] == "/%5Celsewhere.invalid"


def test_behind_a_proxy_with_tls_the_link_works_and_the_cookie_stays_encrypted(visitor):
    visitor.headers |= {"Host": "contest.invalid", "X-Forwarded-Proto": "https", "Via": "1.1 proxy"}
    answer = visitor.ask(f"/?secret={visitor.secret.value}")
    assert answer.headers["location"] == "/"
    assert answer.headers["set-cookie"].endswith("; Secure")


def test_a_script_gives_the_secret_in_a_header_or_in_the_address(visitor):
    path = f"/api/games/{visitor.faulty_game()}"
    public, by_address = visitor.get(path), visitor.get(f"{path}?secret={visitor.secret.value}")
    visitor.headers["Authorization"] = f"Bearer {visitor.secret.value}"

    assert visitor.get(path) == by_address
    assert NOTE in str(by_address)
    assert TRACEBACK in str(by_address)
    assert {event.get("text") or event.get("detail") for event in public["events"]} == {None, "(hidden)"}


@pytest.mark.parametrize("wrong", ["", "old", "%C3%A9%00%ff", "{secret}x", "{start}"])
def test_a_wrong_secret_is_refused_with_the_remedy(visitor, wrong):
    wrong = wrong.format(secret=visitor.secret.value, start=visitor.secret.value[:-1])
    answer = visitor.ask(f"/?secret={wrong}")
    assert (answer.status_code, "set-cookie" in answer.headers) == (403, False)
    assert "prints a new secret link" in answer.text
    visitor.headers["Authorization"] = f"Bearer {wrong}"
    assert "prints a new secret link" in visitor.get("/api/standings", 403)["error"]


def test_the_cookie_of_an_earlier_run_and_a_proxys_login_get_the_public_pages(ladder, visitor):
    visitor.headers = Visitor(ladder).headers | {"Authorization": "Bearer of the proxy"}
    assert "tardy" not in visitor.get("/")


def test_the_link_that_starts_a_browser_works_once(visitor):
    link = visitor.secret.single_use_link()
    assert visitor.secret.value not in link
    assert visitor.secret.value in visitor.ask(link).headers["set-cookie"]
    assert visitor.ask(link).status_code == 403
