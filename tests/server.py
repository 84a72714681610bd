"""`yooloo serve` in a process of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

from django.db import connection

ROOT = Path(__file__).resolve().parent.parent


def database_url():
    """The address of the database that this test run uses."""
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{config['NAME']}"
    credentials = f"{quote(config['USER'])}:{quote(config['PASSWORD'])}"
    return f"postgres://{credentials}@{config['HOST']}:{config['PORT'] or 5432}/{config['NAME']}"


class Server:
    def __init__(self, folder, program=(sys.executable, ROOT / "manage.py"), **environment):
        self.folder = Path(folder)
        self.log = self.folder / "server.log"
        self.program = program
        self.port = 0
        self.process = None
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "yooloo_site.settings",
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
