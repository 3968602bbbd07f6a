import importlib
import pkgutil
import subprocess
import sys
import time
import traceback

import platforms
from platforms import _trial


def main() -> None:
    known = [each.name for each in pkgutil.iter_modules(platforms.__path__) if not each.name.startswith("_")]
    names = sys.argv[1:] or known
    if unknown := set(names) - set(known):
        sys.exit(f"There is no platform {', '.join(unknown)}. There are: {', '.join(known)}.")
    here = subprocess.check_output([sys.executable, _trial.__file__, "process"], text=True).split()[-1]
    lines, failed = [], False
    for name in names:
        module = importlib.import_module(f"platforms.{name}")
        print(f"\n{name}: {(module.__doc__ or '').splitlines()[0]}", flush=True)
        began = time.monotonic()
        try:
            for result in module.run():
                failed |= result.digest != here
                games = "the same games" if result.digest == here else "FAILED: other games than here"
                seconds = time.monotonic() - began  # A platform may try its set-ups side by side.
                lines.append(f"{result.name} ({result.versions}): {games}, after {seconds:.0f} s")
        except Exception:  # The other platforms still run.
            traceback.print_exc()
            failed = True
            lines.append(f"{name}: FAILED")
    print("", *lines, sep="\n")
    sys.exit(failed)


if __name__ == "__main__":
    main()
