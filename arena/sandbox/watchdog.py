"""Waits for its run's end, which closes its standard input, and removes whatever the run left."""

import contextlib
import sys
import time

# A container that was being created when the run died can appear after the first look.
_PAUSES = (0, 1, 2, 4)


def main() -> None:
    docker = bool(sys.stdin.buffer.read())  # A run says so before it makes its first container.
    # Most watchdogs are never used, so they import nothing before they are needed.
    from pathlib import Path

    from arena.errors import MachineError
    from arena.sandbox.disk import remove_tree

    folder = Path(sys.argv[1])
    for pause in _PAUSES if docker else _PAUSES[:2]:
        time.sleep(pause)
        remove_tree(folder)
        if docker:
            from arena.sandbox.docker.daemon import connect
            from arena.sandbox.docker.sweep import remove_run

            with contextlib.suppress(MachineError), connect() as api:
                remove_run(api, folder)


if __name__ == "__main__":
    main()
