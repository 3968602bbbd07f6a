import sys
from contextlib import closing
from typing import Annotated

import typer

from arena.cli.console import notice, say
from arena.cli.options import DEFAULT_LADDER, ClusterOption, LadderOption, PortOption, WorkersOption
from arena.cli.progress import ProgressLine
from arena.config.location import for_ladder
from arena.errors import MachineError
from arena.system import WINDOWS

app = typer.Typer()


@app.command()
def host(
    address: Annotated[
        str,
        typer.Option("--host", metavar="ADDRESS", help="Where to listen. Behind a proxy, keep the default."),
    ] = "127.0.0.1",
    port: PortOption = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="The public address, such as https://club.example/uno/."),
    ] = None,
    trust_proxy: Annotated[
        bool, typer.Option("--trust-proxy", help="Take a visitor's address from X-Forwarded-For.")
    ] = False,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    ladder_path: LadderOption = DEFAULT_LADDER,
) -> None:
    """Host a contest, to which entrants hand in by themselves.

    It runs until you stop it, and follows edits to the ladder file. `arena invite` makes the tokens.
    """
    if WINDOWS:
        raise MachineError("A host runs every bot in a container, so on Windows it runs only inside WSL 2.")
    from arena.api.progress import Reporter
    from arena.host.invitations import invited
    from arena.host.runner.runner import Runner, require_docker
    from arena.web.hosting.front import Front

    with ProgressLine() as progress:
        runner = Runner(ladder_path, workers, cluster, Reporter(progress))
        require_docker(notice)
        with Front(address, port, url, trust_proxy) as front, runner, closing(runner.run()) as ladders:
            front.serve(runner.ladder)
            behind = f" (listening at {front.address})" if front.url != front.address else ""
            say(f"{runner.ladder.name} is at {front.url}{behind}")
            sys.stdout.flush()
            if front.shared and not front.url.startswith("https:"):
                notice(
                    "Nothing is encrypted, so others on the network can read tokens. Use a proxy with TLS."
                )
            if not invited(runner.ladder):
                command = for_ladder("arena invite NAME", ladder_path)
                notice(f"Nobody is invited yet. In another terminal: {command}")
            notice("Press Ctrl-C to stop.")
            for ladder in ladders:
                front.serve(ladder)
