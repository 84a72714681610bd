"""`yooloo serve` in a process of its own."""

import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from urllib.parse import quote

from django.conf import settings
from django.db import connection

from yooloo_site.hosting import locks

ROOT = Path(__file__).resolve().parent.parent


def database_url():
    """The address of the database that this test run uses."""
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{config['NAME']}"
    credentials = f"{quote(config['USER'])}:{quote(config['PASSWORD'])}"
    return f"postgres://{credentials}@{config['HOST']}:{config['PORT'] or 5432}/{config['NAME']}"


@cache
def ready_made():
    """A data folder that has been through one start. Copying from it saves those seconds."""
    folder = Path(settings.READY_MADE)
    with locks.on_file(folder.with_suffix(".lock")):
        if not (folder / "done").exists():
            folder.mkdir(exist_ok=True)
            Server(folder, from_scratch=True, DATABASE_URL="", YOOLOO_SECRET_KEY="").start().stop()
            (folder / "done").touch()
    return folder


class Server:
    def __init__(
        self,
        folder,
        program=(sys.executable, ROOT / "manage.py"),
        from_scratch=False,
        **environment,
    ):
        """Unless it starts from scratch, it finds its static files and an empty database made."""
        self.folder = Path(folder)
        self.log = self.folder / "server.log"
        self.program = program
        if not (from_scratch or (self.folder / "static").exists()):
            shutil.copytree(ready_made() / "static", self.folder / "static")
        if not (from_scratch or (self.folder / "yooloo.sqlite3").exists()):
            for file in ready_made().glob("yooloo.sqlite3*"):
                shutil.copy(file, self.folder)
        self.port = 0
        self.process = None
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "yooloo_site.settings",
            "PYTHONDONTWRITEBYTECODE": "",  # or every start would compile the site again
            "YOOLOO_DATA_DIR": str(folder),
            **environment,
        }

    def start(self):
        """Returns when the server says that it is ready. A restart keeps the port."""
        return self.launch().wait_until_ready()

    def launch(self, command=None):
        command = [*(command or [*self.program, "serve"]), "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command,
                cwd=self.folder,
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        return self

    def wait_until_ready(self):
        for line in self.process.stdout:
            if ready := re.search(r"ready at (http://[\d.]+:(\d+))", line):
                self.url, self.port = ready[1], int(ready[2])
                return self
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def run(self, *arguments, **environment):
        """Another `yooloo` command on the same site, run to its end."""
        return subprocess.run(
            [*self.program, *arguments],
            cwd=self.folder,
            env=self.environment | environment,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=30)
