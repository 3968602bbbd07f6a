"""The files in `written_by` are what each tool wrote, for a project that needs six and little else."""

from pathlib import Path

import pytest

from arena.bots.requirements import read_requirements as requirements
from arena.errors import InputError
from tests.bots.test_program import AS_SAVED

WRITTEN_BY = Path(__file__).parent / "written_by"
COMPILED = ['colorama==0.4.6; sys_platform == "win32"', "six==1.17.0", "tqdm==4.70.2"]
EXPORTED = ["numpy==2.4.6", "packaging==26.3", "pyyaml==6.0.3", "setuptools==84.0.0", "six==1.17.0"]
MEANINGS = {
    "pip-compile": COMPILED[1:],
    "uv-compile": COMPILED,
    "uv-export": COMPILED,
    "poetry": [
        'colorama==0.4.6; python_version >= "3.11" and platform_system == "Windows"',
        'six==1.17.0; python_version >= "3.11"',
        'tqdm==4.70.2; python_version >= "3.11"',
    ],
    "conda-freeze": ["numpy==2.4.6", "packaging", "pyyaml", "six"],
    "conda-export": EXPORTED,
    "mamba-export": EXPORTED,
}


@pytest.mark.parametrize("saved", AS_SAVED)
def test_each_tools_file_gives_its_packages(saved):
    read = {file.stem: list(requirements(AS_SAVED[saved](file.read_text()))) for file in WRITTEN_BY.iterdir()}
    assert read == MEANINGS


@pytest.mark.parametrize(
    "line",
    [
        *("uno-arena @ file:///somewhere/uno-arena", "uno_arena[learn] @ git+https://host.invalid/x@1"),
        *("./uno_arena-0.1.0-py3-none-any.whl", "uno_arena-0.1.0-py3-none-any.whl"),
        *("git+https://host.invalid/uno-arena.git", "-e git+https://host.invalid/x@1#egg=uno_arena"),
        *("-e .", "-e file:///C:/otter", ".", "../otter", "otter @ file:///home/otter/work"),
        *("-i http://index.invalid", "--extra-index-url=http://index.invalid", "-f ./wheels"),
        *("--no-binary :all:", "--trusted-host index.invalid", "--pre", "pkg_resources==0.0.0"),
    ],
)
def test_the_arena_the_authors_own_project_and_index_options_ask_for_nothing(line):
    assert requirements(f"numpy\n{line}\n".encode()) == ("numpy",)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("six @ file:///C:/ci/six_1644875935023/work", ["six"]),
        ("six @ file:///a/.cache/pypoetry/artifacts/1/six-1.16.0-py3-none-any.whl", ["six==1.16.0"]),
        ("pytorch=2.5.1=py3.11_cpu_0\ntqdm=4.1=pypi_0", ["torch==2.5.1", "tqdm==4.1"]),
        ("python=3.11\nnumpy=2.1", ["numpy==2.1.*"]),
        ("six  # in C:\\\ntqdm \\", ["six", "tqdm"]),
    ],
)
def test_other_spellings(text, meaning):
    assert list(requirements(text.encode())) == meaning


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("-r other.txt", "Copy that file's lines"),
        ("@EXPLICIT", "conda list --export"),
        (
            "x @ https://otter:secret@host.invalid/x_1644875935023/work?token=secret",
            "never from a file or an",
        ),
        ("x" * 2001, "longer than 2,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_says_what_to_do_and_shows_no_password(line, advice):
    with pytest.raises(InputError, match=f"requirements.txt:3: .*{advice}") as refused:
        requirements(f"numpy \\\n --hash=sha256:00\n{line}".encode())
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize("saved", AS_SAVED)
def test_requirements_read_the_same_however_they_are_written(saved):
    text = "# mine\n\nScikit_Learn >= 1.5  # why\n  numpy==2.1.3\nuno-arena==0.1.0\n"
    assert requirements(AS_SAVED[saved](text)) == ("numpy==2.1.3", "scikit-learn>=1.5")


@pytest.mark.parametrize(
    "line",
    [
        *("./evil.tar.gz", "x-1-py3-none-any.whl", "--global-option=x", "x; " + "(" * 900),
        *("git+https://host.invalid/x", "x @ file:///x.tar.gz", "x --config-settings=a=b", "x===${HOME}"),
        "x\x0c--no-binary=x",
        'x; os_name != "\x0c--no-binary=:all:\x0c"',
        'x; os_name != "\x1c--no-binary=:all:\x1c"',
    ],
)
def test_a_requirement_that_could_run_code_is_refused(line):
    with pytest.raises(InputError, match=r"requirements\.txt:2: .* not a plain name and version"):
        requirements(f"numpy\n{line}\n".encode())


def test_a_name_is_never_left_to_look_like_a_file():
    assert requirements(b"setup.tar.gz") == ("setup-tar-gz",)


def test_requirements_are_limited():
    with pytest.raises(InputError, match="over 100 packages"):
        requirements("\n".join(f"p{number}" for number in range(101)).encode())
    with pytest.raises(InputError, match="over 64 KiB, not counting hashes"):
        requirements(b"six\n" * 30_000)
    assert requirements(b"six" + f" \\\n --hash=sha256:{'0' * 64}".encode() * 2000) == ("six",)
