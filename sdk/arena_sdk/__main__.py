"""What a sandbox runs: `python -m arena_sdk FOLDER`."""

import json
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path

# Before the bot's folder is on the path, where a file such as `queue.py` could hide a module that we need.
from arena_sdk.client import serve
from arena_sdk.loading import CHECK_ORDERS, DEBUGGER_QUIT, NoBot, load_bot
from arena_sdk.open_tables import own_traceback
from arena_sdk.parameters import ALL_PARAMETERS, Parameters, Refused


def main() -> None:
    address = os.environ.get("ARENA_REFEREE")
    if len(sys.argv) != 2 or not address:
        sys.exit("The referee starts this. To try a bot, use: arena match BOT random")
    if Path(CHECK_ORDERS).is_file():
        from arena_sdk.host_use import watch

        watch(Path(CHECK_ORDERS))
    folder, refusal = Path(sys.argv[1]).resolve(), ""
    try:
        bot_class = load_bot(Path(sys.argv[1]))
        parameters = Parameters(bot_class)
        parameters.set(json.loads(os.environ.get(ALL_PARAMETERS, "{}")))
        parameters.load(folder)
    except Refused as error:
        refusal = str(error)
    except NoBot as error:
        sys.exit(str(error))
    except Exception as error:
        sys.exit(own_traceback(error))
    with suppress(KeyboardInterrupt):  # Under --debug, Ctrl-C reaches the bots too.
        serve(bot_class, address, parameters, refusal)
        # The referee kills a bot that has hung up, so exit handlers could be cut off halfway.
        os._exit(0)


if __name__ == "__main__":
    try:
        main()
    except SystemExit as ending:  # From Python 3.14 on, pdb quits with this, and not with BdbQuit.
        last = [frame for frame, _ in traceback.walk_tb(ending.__traceback__)][-1]
        sys.exit(DEBUGGER_QUIT if last.f_globals.get("__name__") == "pdb" else ending.code)
