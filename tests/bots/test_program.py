import pytest

from arena.bots.program import check_for_linux, read_program
from arena.config.settings import ContainerOptions
from arena.errors import InputError
from tests.bots.packing import BOT

BINARY = {"bin/my bot": b"\x7fELF"}
AS_SAVED = {
    "plain": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


def program(files, **options):
    return read_program(files, ContainerOptions(**options))


@pytest.mark.parametrize("saved", AS_SAVED)
@pytest.mark.parametrize(
    "text",
    [
        "command: '\"./bin/my bot\" --depth 010 No'\n",
        "# mine\nname: No\nauthor: 2026\nCommand: [bin/my bot, --depth, 010, No]\n",
        'command:\n  - ./bin/my bot\n  - --depth\n  - "010"\n  - No\n',
    ],
)
def test_a_command_reads_the_same_however_it_is_written(text, saved):
    found = program({**BINARY, "bot.yaml": AS_SAVED[saved](text)})
    assert found.arguments("python", "/bot") == ["./bin/my bot", "--depth", "010", "No"]


@pytest.mark.parametrize("text", [b"", b"# nothing yet\n", b"name: Ann\n", b"command:\n"])
def test_without_a_command_the_sdk_runs_the_bot(text):
    assert program({"bot.py": BOT, "bot.yaml": text}).runs_sdk


def test_python_in_a_command_is_the_sandboxes_own():
    found = program({"main.py": b"", "bot.yaml": b"command: python3 main.py"})
    assert found.arguments("/env/python", "/bot") == ["/env/python", "main.py"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\ncomand: x", 'bot.yaml:2: unknown key "comand". Did you mean "command"?'),
        ("command: a\ncommand: b", "bot.yaml:2: "),
        ("command:\n\t- a", "bot.yaml:2: "),
        ("memory: 4GiB", 'bot.yaml:1: unknown key "memory"'),
        ("command: /bin/sh -c x", "must begin with python or a file of the bot"),
        ("command: ../bin/x", "must begin with python or a file of the bot"),
        ("command: target/release/x", "copy it beside bot.yaml"),
        ("command: python 'x", "never closed"),
        ("command: []", "a program and its arguments"),
        ("#" * 2**21, "larger than the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_in_bot_yaml_is_named_with_its_line(text, words):
    with pytest.raises(InputError) as raised:
        program({**BINARY, "bot.yaml": text.encode()})
    assert words in str(raised.value)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"MZ\x90", "not a Linux program"),
        (b"\xcf\xfa\xed\xfe", "not a Linux program"),
        (b"#!/bin/sh\r\n", "with LF"),
    ],
)
def test_a_program_for_another_system_is_explained(content, words):
    files = {"run": content, "bot.yaml": b"command: run"}
    with pytest.raises(InputError, match=words):
        check_for_linux(program(files), files)


def test_only_the_ladder_can_allow_a_dockerfile():
    files = {"Dockerfile": b"FROM scratch", "bot.py": BOT}
    assert program(files, allow_dockerfiles=True).dockerfile
    with pytest.raises(InputError, match="allow_dockerfiles: true"):
        program(files)
