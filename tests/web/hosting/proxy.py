"""A real nginx on loopback, with the manual's configuration."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

_MANUAL = Path(__file__).parents[3] / "docs/hosting.md"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def nginx_path():
    return shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


@contextmanager
def nginx(folder, port, upstream):
    """Only the ports and the certificate's folder differ from the manual. It gives the certificate."""
    key, certificate = folder / "privkey.pem", folder / "fullchain.pem"
    request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*request.split(), *names, "-keyout", key, "-out", certificate], check=True)
    server = re.search(r"```nginx\n(.*?)```", _MANUAL.read_text(), re.DOTALL)[1]
    for old, new in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "http://127.0.0.1:8000": upstream,
        "/etc/letsencrypt/live/club.example": str(folder),
    }.items():
        assert old in server
        server = server.replace(old, new)
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in _TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}\n"
        f"http {{ access_log {folder}/access.log; {paths}\n{server} }}"
    )
    with subprocess.Popen([nginx_path(), "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            yield certificate
        finally:
            process.terminate()
