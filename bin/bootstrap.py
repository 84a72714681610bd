"""Keeps `.venv` in step with the pinned dependencies, using nothing but Python itself.

This file and the scripts that import it keep to old syntax, so that an old Python gets far enough
to say that it is too old.
"""

import hashlib
import importlib.util
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPTS = VENV / "installed"


def prepare(*groups: str) -> None:
    """See to it that `.venv` holds the pins in requirements/GROUP.txt, for each group."""
    if sys.version_info < (3, 11):
        found = sys.version.split()[0]
        sys.exit(f"YooLoo needs Python 3.11 or later, not {found}. Try: python3.11 {sys.argv[0]}")
    with Path(__file__).open() as lock:
        # A second script waits here rather than clearing the folder under the first.
        with suppress(ImportError):
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        if not (PYTHON.exists() and _has_receipt("python")):
            _create()
        for group in groups:
            if not _has_receipt(group):
                _install(group)


def become(*arguments: str) -> None:
    """Replace this process with the environment's Python, so that signals reach it directly."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def say(news: str) -> None:
    print(news, file=sys.stderr, flush=True)


def _create() -> None:
    if not all(importlib.util.find_spec(name) for name in ("venv", "ensurepip")):
        sys.exit("This Python has no venv module. On Debian or Ubuntu: apt install python3-venv")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit(f"{VENV} could not be made. Check that you may write there.")
    RECEIPTS.mkdir()
    _write_receipt("python")


def _install(group: str) -> None:
    say(f"Installing requirements/{group}.txt into .venv. This happens once.")
    # Until pip is done, the folder is not to be trusted: it may hold half a package.
    (RECEIPTS / "python").unlink()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--no-deps", "-r", str(ROOT / "requirements" / f"{group}.txt")]):
        sys.exit("The dependencies were not installed. Check the network, then run this again.")
    _write_receipt(group)
    _write_receipt("python")


def _has_receipt(name: str) -> bool:
    return (RECEIPTS / name).exists() and (RECEIPTS / name).read_text() == _fingerprint()


def _write_receipt(name: str) -> None:
    (RECEIPTS / name).write_text(_fingerprint())


def _fingerprint() -> str:
    """Changes with the pins, and when the checkout moves: an environment cannot move with it."""
    pins = [path.read_bytes() for path in sorted((ROOT / "requirements").glob("*.txt"))]
    return hashlib.sha256(b"\0".join([os.fsencode(ROOT), *pins])).hexdigest()
