"""Keeps `.venv` in step with the pinned dependencies, using nothing but Python itself.

This file and the scripts that import it keep to old syntax, so that an old Python gets far enough
to say that it is too old.
"""

import hashlib
import importlib.util
import os
import platform
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPTS = VENV / "installed"
# It is published without a wheel, but is plain Python, so that nothing has to be compiled.
FROM_SOURCE = ["--no-binary", "http-ece"]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")  # those for which bin/pin checks the wheels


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
    log = VENV / "pip.log"
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--log", str(log)]
    # Compiling takes minutes, and tools that few have. Whoever asks for it gets to watch.
    if "PIP_ONLY_BINARY" not in os.environ:
        pip += ["--quiet", "--progress-bar", "off", "--only-binary", ":all:", *FROM_SOURCE]
    if subprocess.call([*pip, "--no-deps", "-r", str(ROOT / "requirements" / f"{group}.txt")]):
        sys.exit(_explain(log.read_text("utf-8", "replace") if log.exists() else ""))
    log.unlink()
    _write_receipt(group)
    _write_receipt("python")


def _explain(log: str) -> str:
    """pip says "no matching distribution" both without a network and without a wheel."""
    missing = re.search(r"No matching distribution found for ([\w-]+)==([\w.]+)", log)
    if missing and _lists_a_file(log, *missing.groups()):
        return (
            f"{' '.join(missing.groups())} has no ready-made wheel for Python "
            f"{platform.python_version()} on {platform.platform()}.\n"
            f"Install a 64-bit Python from {PYTHONS[0]} to {PYTHONS[-1]} (on Windows, the one for "
            "x64), and run this with it. That will do on macOS from 10.15, on Windows, and on "
            "Linux with glibc from 2.28.\n"
            "Elsewhere, install a C compiler, Python's headers and Rust, set "
            "PIP_ONLY_BINARY=:none: to allow compiling, and run this again."
        )
    if re.search(r"exited with \d|Failed (building|to build)", log):
        return (
            "A dependency could not be compiled. "
            "Install a C compiler, Python's headers and Rust, then run this again."
        )
    if "No space left on device" in log:
        return "The disk is full. Make room, then run this again."
    return "The dependencies were not installed. Check the network, then run this again."


def _lists_a_file(log: str, name: str, version: str) -> bool:
    """Whether pip saw any file of this release, and so has reached the registry."""
    stem = name.replace("-", "[-_.]") + "-" + re.escape(version)
    return bool(re.search(stem + r"(-\S+\.whl|\.tar\.gz)", log, re.IGNORECASE))


def _has_receipt(name: str) -> bool:
    return (RECEIPTS / name).exists() and (RECEIPTS / name).read_text() == _fingerprint()


def _write_receipt(name: str) -> None:
    (RECEIPTS / name).write_text(_fingerprint())


def _fingerprint() -> str:
    """Changes with the pins, and when the checkout moves: an environment cannot move with it."""
    pins = [path.read_bytes() for path in sorted((ROOT / "requirements").glob("*.txt"))]
    return hashlib.sha256(b"\0".join([os.fsencode(ROOT), *pins])).hexdigest()
