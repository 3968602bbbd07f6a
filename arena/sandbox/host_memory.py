"""Whether the machine itself ran out of memory. The kernel then kills a process, perhaps a blameless bot."""

from arena.sandbox import procfs

ACCOUNTS = "/proc/vmstat"


class HostMemory:
    """Watches from the moment that it is made."""

    def __init__(self) -> None:
        self._before = _counts()

    def ran_out(self) -> bool:
        """A container's own limit also counts as a kill, but makes nobody wait for the machine's memory."""
        return all(now > before for now, before in zip(_counts(), self._before, strict=True))


def _counts() -> tuple[int, int]:
    """The kills for memory, and the waits for free memory."""
    counts = procfs.fields(ACCOUNTS)
    waits = sum(count for name, count in counts.items() if name.startswith(b"allocstall"))
    return counts.get(b"oom_kill", 0), waits
