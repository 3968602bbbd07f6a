"""What each language's starter bot is made of, and how it is built."""

from typing import NamedTuple


class Language(NamedTuple):
    files: tuple[str, ...]
    """The first is the one to edit."""
    needs: str = ""
    fetch: str = ""
    """Gets its libraries, once. All commands are run in the bot's folder, and are the same in every shell."""
    build: str = ""
    build_for_linux: tuple[str, ...] = ()
    """What to run on another system, for containers and for handing in."""


LANGUAGES = {
    "python": Language(("bot.py", "test_bot.py")),
    "go": Language(
        ("strategy.go", "main.go", "arena.pb.go", "build.go", "go.mod", "bot.yaml", ".gitignore"),
        needs="Go 1.21 or newer",
        fetch="go mod tidy",
        build="go run build.go",
        build_for_linux=("go run build.go linux/amd64",),
    ),
    "rust": Language(
        (
            *("src/strategy.rs", "src/main.rs", "build.rs", "Cargo.toml", ".cargo/config.toml"),
            *("bot.yaml", ".gitignore"),
        ),
        needs="Rust 1.91 or newer",
        fetch="cargo fetch",
        build="cargo bot",
        build_for_linux=(
            "rustup target add x86_64-unknown-linux-musl",
            "cargo bot --target x86_64-unknown-linux-musl",
        ),
    ),
}
