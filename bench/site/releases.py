"""The code that a site runs: this checkout, or release 1.0.0 out of its history."""

import compileall
import hashlib
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

FIRST_COMMIT = "c26db39"


@dataclass(frozen=True)
class Release:
    name: str
    root: Path
    python: Path

    @property
    def manage(self) -> list[str]:
        return [str(self.python), str(self.root / "manage.py")]


TODAY = Release("today", Path(__file__).resolve().parents[2], Path(sys.executable))


@contextmanager
def first_release() -> Iterator[Release | None]:
    """None in a copy that lacks the commit, such as a shallow clone."""
    archive = _archive()
    if archive is None:
        yield None
        return
    with TemporaryDirectory(prefix="yooloo-1.0.0-") as folder:
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        compileall.compile_dir(folder, quiet=1)  # or compiling would add to its server's memory
        yield Release("1.0.0", Path(folder), _python_with(Path(folder, "requirements/site.txt")))


def _archive() -> bytes | None:
    command = ["git", "-C", str(TODAY.root), "archive", FIRST_COMMIT]
    try:
        return subprocess.run(command, capture_output=True, check=True).stdout
    except (FileNotFoundError, subprocess.CalledProcessError):
        return None


def _python_with(pins: Path) -> Path:
    """An environment on the same interpreter as today's code, made once for each."""
    key = hashlib.sha256(f"{sys.base_prefix} {sys.version} {pins.read_text()}".encode())
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = cache / "yooloo-bench" / key.hexdigest()[:16]
    python, receipt = folder / "bin/python", folder / "installed"
    if not receipt.exists():
        print(f"Installing the dependencies of 1.0.0 into {folder}, once.", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        options = ["--quiet", "--disable-pip-version-check", "--no-deps", "-r", str(pins)]
        subprocess.run([python, "-m", "pip", "install", *options], check=True)
        receipt.touch()
    return python
