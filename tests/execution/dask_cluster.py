"""A real Dask scheduler and workers on loopback, each in a process of its own."""

import json
import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.ladder.live import wait_for

_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def tls_settings(folder):
    """Dask's environment variables for a certificate that is its own authority, and that all sides share."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "arena test")])
    now, day = datetime.now(UTC), timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    pem = serialization.Encoding.PEM
    (folder / "cert.pem").write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    files = {"CA_FILE": "cert.pem"}
    for role in ("SCHEDULER", "WORKER", "CLIENT"):
        files |= {f"{role}__CERT": "cert.pem", f"{role}__KEY": "key.pem"}
    return {f"DASK_DISTRIBUTED__COMM__TLS__{setting}": str(folder / file) for setting, file in files.items()}


class Cluster:
    """A context manager. It uses TLS if it is given `tls_settings`."""

    def __init__(self, folder, tls=None):
        self._folder = folder / "cluster"
        self._folder.mkdir()
        self._env = os.environ | (tls or {}) | {"DASK_TEMPORARY_DIRECTORY": str(self._folder)}
        self._protocol = ("--protocol", "tls" if tls else "tcp")
        self._processes = []

    def __enter__(self):
        card = self._folder / "scheduler.json"
        self.scheduler = self._start("scheduler", ["--port", "0", "--scheduler-file", card])
        try:
            self.address = json.loads(wait_for(lambda: card.exists() and card.read_text()))["address"]
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for process in self._processes:
            process.kill()
            process.wait()

    def add_worker(self, *arguments, env=None):
        return self._start("worker", [self.address, "--no-nanny", "--nthreads", "1", *arguments], env)

    def await_workers(self):
        logs = [self._log(process) for process in range(1, len(self._processes))]
        wait_for(lambda: all("Registered to" in log.read_text() for log in logs))

    def _start(self, command, arguments, env=None):
        with self._log(len(self._processes)).open("w") as log:
            self._processes.append(
                subprocess.Popen(
                    [sys.executable, "-m", "dask", command, *_LOOPBACK, *self._protocol, *arguments],
                    cwd=self._folder,
                    env=self._env | (env or {}),
                    stdout=log,
                    stderr=log,
                )
            )
        return self._processes[-1]

    def _log(self, process):
        return self._folder / f"{process}.log"
