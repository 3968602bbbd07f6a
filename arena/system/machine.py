"""How much this machine has."""

import os
import sys

if sys.platform == "win32":

    def physical_memory() -> int:
        import psutil

        return psutil.virtual_memory().total

    def open_files_limit() -> int | None:
        return None

else:
    import resource

    def physical_memory() -> int:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")

    def open_files_limit() -> int | None:
        limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        return limit if limit > 0 else None
