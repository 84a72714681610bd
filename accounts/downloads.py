"""Files that are written while they are sent, one at a time for each user."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import OperationalError, connection, transaction
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from accounts import limits
from accounts.models import User

_dump = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


class Download:
    """Holds the user's one turn until Django closes it, whether or not it was read to the end."""

    def __init__(self, user: User, chunks: Iterator[str]) -> None:
        # One that is refused does not count. Nor does one on a full disk: it only needs to read.
        with suppress(OperationalError), transaction.atomic():
            limits.DOWNLOADS.spend(user.pk)
            limits.DOWNLOADING.take(user.pk)
        self._user, self._chunks = user, chunks

    def __iter__(self) -> Iterator[str]:
        return self._chunks

    def close(self) -> None:
        if connection.errors_occurred:
            connection.close()  # it broke off the download, and a new one may work
        with suppress(OperationalError):
            limits.DOWNLOADING.release(self._user.pk)


def file(user: User, name: str, content_type: str, chunks: Iterator[str]) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        Download(user, chunks),
        content_type=f"{content_type}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name) or ""},
    )


def json_file(user: User, name: str, data: dict[str, Any]) -> StreamingHttpResponse:
    """A value that is an iterator yields a long list in batches, and comes last in the file."""
    return file(user, name, "application/json", _json({"format": 1, **data}))


def _json(data: dict[str, Any]) -> Iterator[str]:
    streamed = {key: value for key, value in data.items() if isinstance(value, Iterator)}
    yield _dump({key: data[key] for key in data if key not in streamed}).removesuffix("}")
    for key, batches in streamed.items():
        yield f", {_dump(key)}: ["
        for number, batch in enumerate(batches):
            yield ("," if number else "") + ",".join("\n" + _dump(entry) for entry in batch)
        yield "\n]"
    yield "}\n"
