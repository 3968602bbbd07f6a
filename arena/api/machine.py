"""The use cases that look after this machine: `arena doctor` and `arena clean`."""

from collections.abc import Iterator
from pathlib import Path

from arena.errors import MachineError
from arena.execution.doctor import diagnose
from arena.matches.spec import ladder_or_defaults
from arena.sandbox.cleaning import Cleaned, clean_disk, clean_docker
from arena.sandbox.docker.daemon import connect
from arena.sandbox.doctor import Finding
from arena.text import Notify


def doctor(ladder: Path | None) -> Iterator[Finding]:
    tried = ladder_or_defaults(ladder)
    return diagnose(tried.settings.limits, tried.containers)


def clean(notify: Notify) -> Cleaned:
    clean_disk()
    try:
        docker = connect()
    except MachineError as error:
        notify(f"{error} Only files were removed.")
        return Cleaned()
    with docker:
        return clean_docker(docker)
