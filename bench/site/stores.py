"""PostgreSQL and Redis of our own, so that no other is ever touched."""

import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path
from typing import Any

from bench.site.process import HOST, Process


class Postgres(Process):
    # An immediate shutdown: no checkpoint, and crash recovery at the next start. SIGKILL would
    # leave its worker processes running.
    death = signal.SIGQUIT
    works_in_children = True

    def __init__(self, folder: Path, *, forgetful: bool = False) -> None:
        super().__init__(folder / "postgres.log")
        self._data = folder / "postgres"
        port = _free_port()
        self.url = f"postgres://yooloo@{HOST}:{port}/postgres"
        self._settings = {"listen_addresses": HOST, "port": port, "unix_socket_directories": ""}
        if forgetful:
            self._settings |= {"synchronous_commit": "off", "wal_writer_delay": "10s"}

        self._data.mkdir()
        self._owner: dict[str, Any] = {"cwd": self._data}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self._owner["user"] = "postgres"
            folder.chmod(0o711)
            shutil.chown(self._data, "postgres")
        options = ["--username=yooloo", "--auth=trust", "--encoding=UTF8", "--no-locale", "-N"]
        initdb = [_postgres_program("initdb"), *options, str(self._data)]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self._owner)

    async def start(self) -> None:
        options = [f"--{name}={value}" for name, value in self._settings.items()]
        command = [_postgres_program("postgres"), "-D", self._data, *options]
        await self._launch(command, "ready to accept connections", **self._owner)


class Redis(Process):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "redis.log")
        self._port = _free_port()
        self.url = f"redis://{HOST}:{self._port}/0"

    async def start(self) -> None:
        command = ["redis-server", "--bind", HOST, "--port", str(self._port), "--save", ""]
        await self._launch(command, "Ready to accept connections", cwd=self.log.parent)


def _postgres_program(name: str) -> str:
    # Debian keeps the server's programs off the PATH.
    in_debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return shutil.which(name) or str(in_debian[-1] if in_debian else name)


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])
