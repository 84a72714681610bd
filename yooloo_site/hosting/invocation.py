"""What the owner has to type, in another terminal, to run a command on this very site."""

import os
import shlex
import socket
import subprocess
import sys
from pathlib import Path

from django.conf import settings

from yooloo_site import environment

# Where docs/hosting.md and deploy/Dockerfile put things.
WRAPPER, SERVICE_DATA = Path("/usr/local/sbin/yooloo"), Path("/var/lib/yooloo")
IN_DOCKER, IMAGE_DATA = Path("/.dockerenv"), Path("/data")


def of(*command: str) -> str:
    if SERVICE_DATA.resolve() == settings.DATA_DIR and WRAPPER.exists():
        return f"sudo {WRAPPER} {shlex.join(command)}"
    if settings.DATA_DIR == IMAGE_DATA and IN_DOCKER.exists():
        return f"docker exec -it {socket.gethostname()} yooloo {shlex.join(command)}"
    is_posix, words = os.name == "posix", [*_program(), *command]
    line = shlex.join(words) if is_posix else subprocess.list2cmdline(words)
    # A database's address may hold a password, which no log should.
    needed = [name for name in ("YOOLOO_DATA_DIR", "DATABASE_URL") if environment.text(name)]
    if is_posix and "YOOLOO_DATA_DIR" in needed:
        line = f"{needed.pop(0)}={shlex.quote(str(settings.DATA_DIR))} {line}"
    return f"{line}  # with the same {' and '.join(needed)}" if needed else line


def _program() -> list[str]:
    if environment.IS_CHECKOUT:
        return [sys.executable, str(environment.PACKAGE.parent / "manage.py")]
    # In full, since another terminal may not have this environment on its PATH.
    return [str(Path(sys.argv[0]).absolute())]
