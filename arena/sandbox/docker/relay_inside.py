"""Runs in the relay's container: joins a bot's one connection to standard input and output."""

import contextlib
import os
import socket
import sys
import threading

LISTENING = b"L"
CONNECTED = b"C"


def _send(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def _to_bot(bot: socket.socket) -> None:
    with contextlib.suppress(ConnectionError):
        while data := os.read(0, 2**16):
            bot.sendall(data)


def main(path: str) -> None:
    os.umask(0)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(path)
        listener.listen()
        _send(LISTENING)
        bot, _ = listener.accept()
    _send(CONNECTED)
    threading.Thread(target=_to_bot, args=[bot], daemon=True).start()
    with contextlib.suppress(ConnectionError):
        while data := bot.recv(2**16):
            _send(data)


if __name__ == "__main__":
    main(sys.argv[1])
