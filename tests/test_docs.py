"""The manual's examples run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
QUICK = {"example-bots", "sdk", "tutorial"}
TRAINING = {"training"}
BLOCK = re.compile(r"^<!-- (?:run|file: (\S+)) -->\n```\w*\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def marks_of(page):
    return [pytest.mark.slow] * (page.stem not in QUICK) + [pytest.mark.training] * (page.stem in TRAINING)


@pytest.mark.docker
@pytest.mark.parametrize(
    "page",
    [pytest.param(page, id=page.name, marks=marks_of(page)) for page in PAGES if BLOCK.search(text_of(page))],
)
def test_the_examples_run(page, tmp_path):
    blocks = BLOCK.findall(text_of(page))
    assert len(blocks) == len(re.findall(r"^<!-- (?:run|file:)", text_of(page), re.MULTILINE))
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = ""
    for name, body in blocks:
        if name:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(body, encoding="utf-8")
            continue
        command = ["bash", "-e", "-o", "pipefail", "-c", body]
        done = subprocess.run(command, cwd=tmp_path, env=env, input="", capture_output=True, text=True)
        assert done.returncode == 0, f"{body}\n{done.stdout}\n{done.stderr}"
        printed += done.stdout
    for promised in re.findall(r"^<!-- prints: (.*) -->$", text_of(page), re.MULTILINE):
        assert promised in " ".join(printed.split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", text_of(page), flags=re.MULTILINE | re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of(PAGES[0])] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_page_is_left_unwritten(page):
    assert text_of(page).startswith("# ")
    assert re.findall(r"^[A-Z]+$", text_of(page), re.MULTILINE) == []
