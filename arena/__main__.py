"""The `arena` program. It imports the commands only once it is ready for a signal."""

import sys


def main() -> None:
    try:
        from arena.cli.signals import StopOnSignals

        with StopOnSignals():
            from arena.cli.streams import guarded_streams

            with guarded_streams():
                from arena.cli import app

                app.main()
    except KeyboardInterrupt:  # before the handlers were in place
        sys.exit(130)


if __name__ == "__main__":
    main()
