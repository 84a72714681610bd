"""The owner's plain settings, read from the environment.

A wrong one raises ImproperlyConfigured, with one line that names the cause and the remedy.
django-environ turns the URLs into settings (backends.py). Its own readers are not used, since they
take a mistyped switch for "off" without a word.
"""

import os
import re
import secrets
import tempfile
import tomllib
from importlib import metadata
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.http.request import split_domain_port

PACKAGE = Path(__file__).resolve().parent
IS_CHECKOUT = not (PACKAGE / "templates").is_dir()
KEY_FILE = "secret_key"
YES = ("1", "true", "yes", "on")
NO = ("0", "false", "no", "off")
QUOTES = tuple("\"'“”„‘’")


def version() -> str:
    if not IS_CHECKOUT:
        return metadata.version("yooloo")
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text(encoding="utf-8"))
    return str(project["project"]["version"])


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def unquoted(name: str) -> str:
    """Docker's --env-file and `set` on Windows keep the quotes that a shell would take off."""
    value = text(name)
    if value.startswith(QUOTES):
        raise _quoted(name)
    return value


def _quoted(name: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{name} has quotation marks in its value. Set it to the same without them."
    )


def switch(name: str, *, default: bool) -> bool:
    value = unquoted(name).lower()
    if value not in ("", *YES, *NO):
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to on or off.")
    return value in YES if value else default


def url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    """The variable as a URL, or None if it is not set. No message quotes it: it has a password."""
    if not unquoted(name):
        return None
    try:
        parts = urlsplit(text(name))
        _port = parts.port  # raises unless it is a number in range
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} has no valid host and port. Write it like {example}, "
            "and percent-encode any / ? # [ ] in a password."
        ) from None
    if parts.scheme not in schemes:
        beginnings = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must begin with {beginnings}. Write it like {example}")
    return parts


def public_url() -> str:
    """The site's origin, spelled as browsers send it. Empty if the owner has named none."""
    example = "https://cards.example.org"
    parts = url("YOOLOO_PUBLIC_URL", ("https", "http"), example)
    if parts is None:
        return ""
    origin = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    host, _port = split_domain_port(origin)
    if not host or parts.path.strip("/") or parts.query or parts.fragment:
        raise ImproperlyConfigured(
            f"YOOLOO_PUBLIC_URL must be a host name in ASCII, with no path. Write it like {example}"
        )
    return f"{parts.scheme}://{origin}"


def data_dir() -> Path:
    default = PACKAGE.parent / ".data" if IS_CHECKOUT else platformdirs.user_data_path("yooloo")
    path = Path(_named_folder("YOOLOO_DATA_DIR") or default).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {path} cannot be written ({error.strerror}). "
            "Set YOOLOO_DATA_DIR to a folder that this user may write."
        ) from None
    return path


def backup_dir(data: Path) -> Path | None:
    """Where the site keeps its own backups, or None if it is to make none."""
    value = _named_folder("YOOLOO_BACKUPS")
    if value.lower() in NO:
        return None
    if value.lower() in ("", *YES):
        return data / "backups"
    # Or a mistyped switch would name a folder, and each command's own directory another.
    if not (path := Path(value).expanduser()).is_absolute():
        raise ImproperlyConfigured(
            f"YOOLOO_BACKUPS is {value!r}. Set it to the whole path of a folder, or to off."
        )
    return path


def _named_folder(name: str) -> str:
    """These slips still make a valid path, where an empty folder would appear."""
    value = unquoted(name)
    if value.endswith('"'):
        raise _quoted(name)
    if variable := re.match(r"\$\{?\w+\}?|%\w+%", value):
        raise ImproperlyConfigured(
            f"{name} begins with {variable[0]}, which nothing has filled in. "
            "Set it to the whole path."
        )
    return value


def secret_key(folder: Path) -> str:
    if key := text("YOOLOO_SECRET_KEY"):
        return key
    path = folder / KEY_FILE
    try:
        path.touch(mode=0o600)
        with path.open("r+") as file:
            locks.lock(file, locks.LOCK_EX)  # so that two processes that start at once agree
            if not (key := file.read().strip()):
                file.write(key := secrets.token_urlsafe(50))
                file.flush()
                os.fsync(file.fileno())
    except OSError as error:
        raise ImproperlyConfigured(
            f"The secret key cannot be kept in {path} ({error.strerror}). "
            "Let this user write that file, or set YOOLOO_SECRET_KEY."
        ) from None
    return key
