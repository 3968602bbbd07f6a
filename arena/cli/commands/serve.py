import sys
from typing import Annotated

import typer

from arena.cli.console import notice, say
from arena.cli.options import DEFAULT_LADDER, LadderOption, PortOption

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[
        str,
        typer.Option(
            "--host",
            metavar="ADDRESS",
            help="Where to listen. 0.0.0.0 shares the public pages with your network.",
        ),
    ] = "127.0.0.1",
    port: PortOption = None,
    browse: Annotated[
        bool, typer.Option("--open/--no-open", help="Open a browser, if this machine has a desktop.")
    ] = True,
    ladder: LadderOption = DEFAULT_LADDER,
) -> None:
    """Show live standings and replays in a browser.

    Logs, notes, tracebacks and refusals need the secret link that it prints.
    """
    from arena.api.reading import open_store
    from arena.config.ladder import load_ladder
    from arena.web.server import Server

    name = load_ladder(ladder).name
    # The store is opened here only to refuse a damaged one at once.
    with open_store(ladder):
        server = Server(ladder, host, port)
    with server:
        say(f"{name} is at {server.address}")
        say(f"Your secret link also shows logs, tracebacks and refusals: {server.secret.link}")
        sys.stdout.flush()
        if server.shared:
            notice(
                "Anyone who can reach this machine can see the public pages. Nothing is encrypted, "
                "so use the secret link only on this machine, or on a network that you trust."
            )
        notice("Press Ctrl-C to stop.")
        if browse and sys.stdout.isatty():
            _open_browser(server.secret.single_use_link())
        server.run()


def _open_browser(address: str) -> None:
    """Without a desktop, `webbrowser` would start one that takes over the terminal."""
    import os
    import threading
    import webbrowser

    if sys.platform in ("darwin", "win32") or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
