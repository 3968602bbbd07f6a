import importlib
import pkgutil
import sys

import benchmarks

SPEED = ("throughput", "engine", "environment", "simulator", "strict_clock", "cores", "start_up")


def main() -> None:
    known = [each.name for each in pkgutil.iter_modules(benchmarks.__path__) if not each.name.startswith("_")]
    names, sys.argv[1:] = sys.argv[1:] or SPEED, []
    if unknown := set(names) - set(known):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. There are: {', '.join(known)}.")
    for name in names:
        module = importlib.import_module(f"benchmarks.{name}")
        print(f"\n{name}: {(module.__doc__ or '').splitlines()[0]}", flush=True)
        module.main()


if __name__ == "__main__":
    main()
