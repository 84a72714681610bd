"""A table's requests, when they arrive on its socket instead of by HTTP.

They pass through the same middleware to the same views, with the cookies that the socket was opened
with. It is only cheaper: no HTTP to parse, and one visit to a thread instead of one a middleware.
"""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from io import BytesIO
from typing import Any

from channels.db import database_sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpRequest, HttpResponse

# By path below the table's address. Each is safe to repeat, since a page that gets no answer does.
METHODS = {"": "GET", "draft/": "POST", "lock/": "POST", "next/": "POST", "reveal/": "POST"}
FROM_THE_SOCKET = (b"cookie", b"host", b"origin", b"x-forwarded-for")
FROM_THE_PAGE = ("Accept-Language", "X-Scene", "X-Seat", "X-Stage")
ALWAYS = [(b"hx-request", b"true"), (b"content-type", b"application/x-www-form-urlencoded")]

# Enough that some work while others wait for the database. More would only fight over the GIL.
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="relay")


@dataclass(frozen=True)
class Errand:
    id: int
    path: str
    form: str
    headers: Mapping[str, object]

    @classmethod
    def read(cls, text: str) -> "Errand | None":
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            return None
        match message:
            case {
                "id": int(number),
                "path": str(path),
                "form": str(form),
                "headers": dict(headers),
            }:
                return cls(number, path, form, headers) if path in METHODS else None
        return None


@partial(database_sync_to_async, thread_sensitive=False, executor=_threads)
def answer(errand: Errand, code: str, socket: Mapping[str, Any]) -> str | None:
    """The response as a message, or None if it takes the browser's cookies as they are now."""
    request = _request(errand, code, socket)
    response = _handler().get_response(request)
    assert isinstance(response, HttpResponse)
    if _needs_cookies(request, response):
        return None
    headers = {
        name: value
        for name, value in response.items()
        if name == "Content-Type" or name.startswith("HX-")
    }
    message = {"id": errand.id, "status": response.status_code, "headers": headers}
    return json.dumps(message | {"text": response.text}, ensure_ascii=False)


def _request(errand: Errand, code: str, socket: Mapping[str, Any]) -> HttpRequest:
    headers = [(name, value) for name, value in socket["headers"] if name in FROM_THE_SOCKET]
    headers += [
        (name.lower().encode(), str(errand.headers[name]).encode("ascii", "replace"))
        for name in FROM_THE_PAGE
        if name in errand.headers
    ]
    scope = {
        "method": METHODS[errand.path],
        "path": f"/m/{code}/{errand.path}",
        "headers": headers + ALWAYS,
        "client": socket.get("client"),
    }
    return ASGIRequest(scope, BytesIO(errand.form.encode("ascii", "replace")))


def _needs_cookies(request: HttpRequest, response: HttpResponse) -> bool:
    """Whether the player may have signed in or out since, or is to get a new cookie."""
    is_turned_away = response.status_code == 403 or "HX-Redirect" in response
    return is_turned_away or any(
        cookie.value != request.COOKIES.get(name) for name, cookie in response.cookies.items()
    )


@cache
def _handler() -> BaseHandler:
    handler = BaseHandler()
    handler.load_middleware()
    return handler
