"""A whole site: its server processes, and the stores behind them."""

import asyncio
import os
import resource
import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import choice
from tempfile import TemporaryDirectory

from bench.site.process import HOST, Process
from bench.site.stores import Postgres, Redis

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]


class Server(Process):
    def __init__(self, log: Path, environment: dict[str, str]) -> None:
        super().__init__(log)
        self._environment = environment
        self.address = ""

    async def start(self) -> None:
        command = [*MANAGE, "serve", "--host", HOST, "--port", "0"]
        rest = await self._launch(command, "ready at http://", env=self._environment)
        self.address = rest.partition("/")[0]


@dataclass(frozen=True)
class Site:
    servers: list[Server]
    stores: tuple[Postgres, Redis] | tuple[()]
    environment: dict[str, str]

    def address(self) -> str:
        """Any process that is up, as a proxy without sticky sessions would pick it."""
        if up := [server for server in self.servers if server.is_up]:
            return choice(up).address
        raise ConnectionRefusedError

    async def manage(self, *arguments: str) -> bytes:
        """Run a management command, and return what it prints."""
        command = await asyncio.create_subprocess_exec(
            *MANAGE, *arguments, env=self.environment, stdout=asyncio.subprocess.PIPE
        )
        output, _ = await command.communicate()
        if command.returncode:
            raise RuntimeError(f"manage.py {arguments[0]} failed.")
        return output


@asynccontextmanager
async def hosted(
    database: str,
    processes: int = 1,
    *,
    settings: str = "yooloo_site.settings",
    forgetful: bool = False,
) -> AsyncIterator[Site]:
    """A new, empty site on "sqlite", or on "postgres" with Redis."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="yooloo-bench-")))
        environment = _without_site_settings() | {
            "PYTHONDONTWRITEBYTECODE": "",  # or every restart would compile Django again
            "DJANGO_SETTINGS_MODULE": settings,
            "YOOLOO_DATA_DIR": str(folder / "data"),
        }
        stores: tuple[Postgres, Redis] | tuple[()] = ()
        if database == "postgres":
            stores = Postgres(folder, forgetful=forgetful), Redis(folder)
            environment |= {"DATABASE_URL": stores[0].url, "REDIS_URL": stores[1].url}
        servers = [Server(folder / f"server-{n}.log", environment) for n in range(processes)]
        for process in (*stores, *servers):
            stack.callback(process.kill)
            await process.start()
        yield Site(servers, stores, environment)


def _without_site_settings() -> dict[str, str]:
    """The caller's environment may name a real site's database or mail server."""
    ours = ("YOOLOO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}
