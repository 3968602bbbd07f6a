"""Reads what a container prints. The daemon's log drains its pipes, so a bot never waits for us."""

from docker import APIClient
from docker.errors import APIError

from arena.sandbox.docker.daemon import seconds_of
from arena.sandbox.process.output import DROPPED, OUTPUT_BYTES

_LINES = 1000
_TRIES = 3


class LogReader:
    def __init__(self, api: APIClient, container: str) -> None:
        self._api = api
        self._container = container
        self._stamp = b""
        self._seen: list[bytes] = []
        """The lines with the latest stamp. Podman's stamps are whole seconds, so more may follow."""

    def read(self) -> str:
        """What is new since the last call, capped."""
        if (stamped := self._fetch()) is None:
            return DROPPED
        if not all(stamp[:1].isdigit() for stamp, _ in stamped):
            return DROPPED  # The log was rotated under the reader, and Docker's complaint has no stamp.
        lines = [line for stamp, line in stamped if stamp == self._stamp]
        emptied = bool(self._seen and stamped and not lines)
        if lines[: len(self._seen)] == self._seen:
            del lines[: len(self._seen)]
        lines += [line for stamp, line in stamped if stamp > self._stamp]
        self._stamp = max([self._stamp, *(stamp for stamp, _ in stamped)])
        self._seen = [line for stamp, line in stamped if stamp == self._stamp]
        printed = b"".join(lines)
        dropped = emptied or len(lines) >= _LINES or len(printed) > OUTPUT_BYTES
        return DROPPED * dropped + printed[-OUTPUT_BYTES:].decode(errors="replace")

    def _fetch(self) -> list[tuple[bytes, bytes]] | None:
        """Podman can fail on a log that is being written. A bot could cause that, so it is no outage."""
        since = seconds_of(self._stamp.decode()) - 0.001 if self._stamp else None
        for _ in range(_TRIES):
            try:
                entries = self._api.logs(
                    self._container, stream=True, follow=False, timestamps=True, tail=_LINES, since=since
                )
                return [entry.partition(b" ")[::2] for entry in entries]
            except APIError as error:
                if not error.is_server_error():
                    raise
        return None
