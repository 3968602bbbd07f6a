"""The socket that one bot connects to, which has a path on every system, and waiting for sockets."""

import select
import socket
import sys
from pathlib import Path

__all__ = ["READ", "WRITE", "Poll", "is_from_bot", "listen"]

if sys.platform == "win32":
    from arena.system.windows.loopback import READ, WRITE, Poll, is_from_bot, listen
else:
    READ, WRITE = select.POLLIN, select.POLLOUT
    Poll = select.poll

    def listen(path: Path) -> socket.socket:
        """It is open to all users, since a bot runs as nobody. Keep it below a private folder."""
        listener = socket.socket(socket.AF_UNIX)
        try:
            listener.bind(str(path))
            path.chmod(0o666)
            listener.listen(2)
        except OSError:
            listener.close()
            raise
        return listener

    def is_from_bot(accepted: socket.socket, path: Path) -> bool:
        """Nobody else can reach the path."""
        return True
