"""ASGI's requests and responses in WSGI's terms.

asgiref's own adapter puts every request on one thread, and comes back to the event loop for each
part of a response.
"""

import sys
from collections.abc import Iterable
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIEnvironment

Message = dict[str, Any]


def environ_of(scope: Message, body: bytes) -> WSGIEnvironment:
    environ: WSGIEnvironment = {}
    for name, value in scope["headers"]:
        key = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
        earlier = [environ[key]] if key in environ else []
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = separator.join([*earlier, value.decode("latin-1")])
    host, port = scope.get("server") or ("localhost", 80)
    return environ | {
        "CONTENT_LENGTH": str(len(body)),
        "CONTENT_TYPE": environ.get("HTTP_CONTENT_TYPE", ""),
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.errors": sys.stderr,
        "wsgi.input": BytesIO(body),
        "wsgi.url_scheme": scope.get("scheme", "http"),
    }


def head(status: int, headers: Iterable[tuple[str, str]]) -> Message:
    encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}


def body(content: bytes = b"", *, more: bool = False) -> Message:
    return {"type": "http.response.body", "body": content, "more_body": more}
