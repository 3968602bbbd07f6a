"""Addresses and tokens as people paste them, and where a token may go."""

import datetime
import ipaddress
import json
import socket
import ssl
import stat

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from arena.cli.remote.address import host_url
from arena.cli.remote.connection import warn_if_plain
from arena.cli.remote.logins import logins_file
from arena.errors import InputError
from tests.cli.remote.entrant import Proxy


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        *(
            (f"https://club.example/uno{page}", "https://club.example/uno")
            for page in (
                "",
                "/",
                "//me/",
                "/login?next=x#y",
                "/me/receipts/0a",
                "/games/0a1b-7",
                "/bots/Otter@2",
            )
        ),
        (" <HTTPS://Club.Example:443/> \n", "https://club.example"),
        ("club.example/games/uno/", "https://club.example/games/uno"),
        ("localhost:8000/me", "http://localhost:8000"),
        ("[::1]:8000", "http://[::1]:8000"),
        ("lab.example:8000", "http://lab.example:8000"),
    ],
)
def test_an_address_has_one_spelling(pasted, meant):
    assert host_url(pasted, known=["http://lab.example:8000"]) == meant


@pytest.mark.parametrize(
    "pasted",
    ["", "ftp://club.example", "https://me:abc123@club.example", "a:99999", "a/b c", "arena_" + "abc123" * 9],
)
def test_what_is_no_address_is_refused_and_not_repeated(pasted):
    with pytest.raises(InputError, match="address") as refusal:
        host_url(pasted)
    assert "abc123" not in str(refusal.value)


def test_only_plain_http_to_another_machine_gets_a_warning(capsys):
    for url in ("http://127.0.0.1:8000", "https://club.example", "http://lab.example"):
        warn_if_plain(url)
    (warning,) = capsys.readouterr().err.splitlines()
    assert "http://lab.example is not encrypted" in warning


@pytest.mark.parametrize(
    ("pasted", "encoding"),
    [("{}\n", "utf-8"), (' "{}" \r\n', "utf-8-sig"), ("\u201c{}\u201d", "utf-16"), ("Bearer {}", "utf-8")],
)
def test_a_login_is_kept_for_its_owner_alone(entrant, monkeypatch, pasted, encoding):
    monkeypatch.setenv("ARENA_TOKEN", "")
    said = entrant("login", entrant.url + "/me", stdin=pasted.format(entrant.token).encode(encoding))

    assert f"Logged in to Spring league as {entrant.name}." in said.stdout
    assert stat.S_IMODE(logins_file().stat().st_mode) == 0o600
    assert json.loads(entrant("status", "--json").stdout)["name"] == entrant.name


@pytest.mark.parametrize(
    ("token", "reason"),
    [(b"wrong", "this token is wrong"), (b" \n", "is empty"), (b"\xff", "is not a token")],
)
def test_a_bad_token_is_not_kept(entrant, monkeypatch, token, reason):
    monkeypatch.delenv("ARENA_TOKEN")
    assert reason in entrant("login", entrant.url, stdin=token, code=2).stderr
    assert "arena login URL" in entrant("status", code=2).stderr


def test_the_variable_wins_over_a_login(entrant, monkeypatch):
    entrant("login", entrant.url)
    monkeypatch.setenv("ARENA_TOKEN", "wrong")
    assert "It came from ARENA_TOKEN" in entrant.submit(code=2).stderr


def test_a_login_serves_only_its_own_address(entrant, proxy, monkeypatch):
    monkeypatch.delenv("ARENA_TOKEN")
    entrant("login", entrant.url, stdin=entrant.token.encode())
    assert f"not logged in at {proxy.url}" in entrant.submit(to=proxy.url, code=2).stderr
    assert proxy.requests == []

    entrant("login", proxy.url, stdin=entrant.token.encode())
    assert "Choose one with --to" in entrant("status", code=2).stderr
    logins_file().write_text("[")
    assert "logins.json is damaged" in entrant("status", code=2).stderr


def test_a_redirect_is_not_followed(entrant, proxy):
    with Proxy(entrant.url) as other:
        proxy.answer = lambda _: (307, b"", {"Location": f"{other.url}/api/me"})
        assert f"redirects to {other.url}, and" in entrant.submit(to=proxy.url, code=1).stderr
    assert other.requests == []


@pytest.mark.parametrize(
    ("status", "body", "reason"),
    [
        (502, b"<html>Bad gateway", "does not answer (HTTP 502)"),
        (404, b"<html>\x1b[2J", "not that of an arena host"),
        (200, b'{"name": 7}', "not that of an arena host"),
        (200, b"[" * 100_000, "not that of an arena host"),
        (200, bytes(17 * 2**20), "sent over 16 MiB"),
    ],
    ids=["502", "404", "other JSON", "deep", "huge"],
)
def test_an_answer_that_is_not_ours(entrant, proxy, status, body, reason):
    proxy.answer = lambda _: (status, body, {})
    said = entrant("status", "--to", proxy.url, code=1).all
    assert reason in said
    assert "html" not in said


def test_an_error_is_short_plain_text_without_the_token(entrant, proxy):
    def echo(request):
        return 400, json.dumps({"error": f"\x1b[2J{request.headers['authorization']}" * 999}).encode(), {}

    proxy.answer = echo
    said = entrant("status", "--to", proxy.url, code=2).stderr
    assert said.startswith("error: \\x1b[2JBearer (your token)")
    assert len(said) < 3000


def test_a_host_that_is_down(entrant):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        said = entrant.submit(to=f"127.0.0.1:{unused.getsockname()[1]}", code=1).stderr
    assert "cannot be reached: Connection refused" in said


def certificate(path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=club")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(1)
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    pem = serialization.Encoding.PEM
    path.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        + builder.add_extension(names, critical=False).sign(key, hashes.SHA256()).public_bytes(pem)
    )
    return path


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_a_private_certificate_authority(entrant, monkeypatch, tmp_path, variable):
    context, proxy = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Proxy(entrant.url)
    context.load_cert_chain(certificate(tmp_path / "ca.pem"))
    proxy.socket = context.wrap_socket(proxy.socket, server_side=True)
    url = proxy.url.replace("http:", "https:")
    with proxy:
        assert variable in entrant("login", url, code=1).stderr
        monkeypatch.setenv(variable, "bot.py")
        assert "no file of certificates" in entrant("login", url, code=2).stderr
        monkeypatch.setenv(variable, "ca.pem")
        entrant("login", url)
