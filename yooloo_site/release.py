"""A page carries the release that it came from, and is reloaded when the server's differs."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.apps import apps
from django.http import HttpRequest, HttpResponseBase
from django.template import engines

View = Callable[[HttpRequest], HttpResponseBase]

SOURCES = {".css", ".html", ".js", ".mo", ".py", ".svg"}


@cache
def current() -> str:
    """A digest of what pages are made from: a checkout changes while its version number stays."""
    digest = hashlib.sha256()
    for folder in (apps.get_app_config("games").path, *engines["django"].dirs):
        for path in sorted(Path(folder).rglob("*")):
            if path.suffix in SOURCES:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def context(request: HttpRequest) -> dict[str, str]:
    return {"release": current()}


def reload_older_pages(get_response: View) -> View:
    """The request is carried out first, so a move that an older page sends is not lost."""
    release = current()  # now, before an upgrade replaces the files under this process

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.headers.get("X-Release", release) != release:
            response["HX-Refresh"] = "true"
        return response

    return middleware
