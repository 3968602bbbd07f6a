"""The commands, flags and exit codes of release 0.1.0. The samples are never remade: see released.py."""

from enum import Enum

import pytest
import typer

from arena.cli.app import app
from tests.release.released import LADDER_TERMS, TERMS, released

COMMANDS = released("commands")
SHORT = ("--max-games", 4, "--workers", 1, *TERMS)


def interface(name):
    """The flags and arguments of a command, or of `arena` itself."""
    command = typer.main.get_command(app)
    context = typer.Context(command, **command.context_settings)
    if name != "arena":
        command = command.get_command(context, name)
        assert command, f"there is no command {name}"
        context = typer.Context(command, context, **command.context_settings)
    flags, arguments, required = {}, [], []
    for each in command.get_params(context):
        default = each.default.value if isinstance(each.default, Enum) else each.default
        if each.param_type_name == "argument":
            required += [f"argument {len(arguments) + 1}"] * each.required
            arguments.append("many" if each.nargs == -1 else "one")
        elif each.is_flag:
            flags |= dict.fromkeys(each.opts, f"switch, {'on' if default is True else 'off'}")
            flags |= dict.fromkeys(each.secondary_opts, f"switch, {'off' if default is True else 'on'}")
        else:
            required += each.opts[:1] * each.required
            takes = "values" if each.multiple else "value"
            flags |= dict.fromkeys(each.opts, takes if default is None else f"{takes}, default {default}")
    return {"flags": flags, "arguments": arguments, "required": required}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_takes_what_it_took_and_requires_nothing_more(name):
    then, now = COMMANDS[name], interface(name)

    assert {flag: now["flags"].get(flag) for flag in then["flags"]} == then["flags"]
    assert now["arguments"][: len(then["arguments"])] == then["arguments"]
    assert set(now["required"]) <= set(then["required"])


@pytest.mark.parametrize("template", ["starter", "classroom", "league", "championship"])
def test_init_writes_each_template(user, template):
    user("init", "--template", template)
    assert user.read("ladder.yaml")


@pytest.mark.parametrize(
    ("code", "arguments"),
    [
        pytest.param(
            0, ("match", "absent.py", "random", "--games", 1, *TERMS), id="a bot's fault in a match"
        ),
        pytest.param(0, ("match", "random", "random", "--games", 1, "--sandbox", "auto"), id="sandbox auto"),
        pytest.param(1, ("match", "random", "random", "--sandbox", "docker"), id="no Docker"),
        pytest.param(2, ("match", "--no-such-flag"), id="an unknown flag"),
        pytest.param(2, ("match", "random", "nobody.py", *TERMS), id="an unknown bot"),
        pytest.param(2, ("standings",), id="no ladder"),
        pytest.param(2, ("compare", "random", "absent.py", *SHORT), id="OLD cannot play"),
        pytest.param(3, ("compare", "careless.py", "random", "--check", *SHORT), id="NEW does not pass"),
        pytest.param(3, ("check", "absent.py", *TERMS), id="a bot fails the check"),
    ],
)
def test_the_exit_code(user, code, arguments):
    with user.started(*arguments) as process:
        process.communicate()
    assert process.returncode == code


def test_a_refused_entry_exits_with_3_and_is_on_record(user):
    user.write("ladder.yaml", LADDER_TERMS)
    user("submit", "absent.py", code=3)
    assert [(row["bot"], row["status"]) for row in user.json("standings")["absent"]] == [
        ("absent", "refused")
    ]


def test_a_damaged_store_exits_with_1_and_is_left_alone(user):
    user.restore("swiss")
    user.write(".arena/ladder.yaml.sqlite", "no store" * 1000)
    user("run", "--workers", 1, code=1)
    assert user.read(".arena/ladder.yaml.sqlite") == "no store" * 1000
