"""The kit, as a host offers it."""

import io
import zipfile
from dataclasses import replace

from arena.web.hosting import limits


def kit_file(host, name):
    with zipfile.ZipFile(io.BytesIO(host.ask("kit.zip").content)) as kit:
        return kit.read(f"uno-kit/{name}").decode()


def test_both_pages_link_to_a_kit_that_follows_the_runners_ladder(start):
    host = start("name: Spring")
    host.ladder.write_text("[a broken edit")
    for headers in (None, host.cookie(host.invite("Otter"))):
        assert 'href="/kit.zip"' in host.ask("me", headers).text
    assert f"--to {host.address}" in kit_file(host, "README.md")
    assert "name: Spring" in kit_file(host, "ladder.yaml")
    assert host.portal.ladder.seed not in kit_file(host, "ladder.yaml")

    host.portal.ladder = replace(host.portal.ladder, name="Autumn")
    assert "name: Autumn" in kit_file(host, "ladder.yaml")


def test_it_is_made_once_and_an_address_cannot_take_it_without_end(start, monkeypatch):
    made = []
    monkeypatch.setattr("arena.web.hosting.kit.kit_zip", lambda *given: made.append(given) or b"zip")
    monkeypatch.setattr(limits, "KIT_DOWNLOADS", limits.Rate(0, 2))
    host = start()
    assert [host.ask("kit.zip").status_code for _ in range(3)] == [200, 200, 429]
    assert host.ask("kit.zip", host.cookie(host.invite("Otter"))).content == b"zip"
    assert len(made) == 1
