"""A socket that a sandbox can reach, and nobody else."""

import contextlib
import socket
import tempfile
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def listening(private: Path) -> Iterator[tuple[socket.socket, Path]]:
    """It is open to all users, since a bot runs as nobody, and lies below a folder that they cannot enter."""
    with tempfile.TemporaryDirectory(dir=private) as folder, socket.socket(socket.AF_UNIX) as server:
        path = Path(folder, "referee.sock")
        server.bind(str(path))
        server.listen()
        path.parent.chmod(0o755)
        path.chmod(0o666)
        yield server, path
