"""History as files."""

import csv
import json
from collections.abc import Iterator
from io import StringIO
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.guests import signed_in
from accounts.models import User
from games.history import exports, matches
from games.history.forms import HistoryForm


@require_safe
@login_required
def history_json(request: HttpRequest) -> StreamingHttpResponse:
    return json_file(signed_in(request), "yooloo-history.json", _chosen(request), head={})


@require_safe
@login_required
def history_csv(request: HttpRequest) -> StreamingHttpResponse:
    # Where the comma marks decimals, spreadsheets expect semicolons between cells.
    delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    user = signed_in(request)
    return _file(user, "yooloo-history.csv", "text/csv", _csv(user, _chosen(request), delimiter))


def json_file(
    user: User, name: str, chosen: matches.Filter, head: dict[str, Any]
) -> StreamingHttpResponse:
    return _file(user, name, "application/json", _json(head, user, chosen))


def _chosen(request: HttpRequest) -> matches.Filter:
    form = HistoryForm(request.GET)
    if not form.is_valid():
        raise BadRequest
    return form.chosen()


def _json(head: dict[str, Any], user: User, chosen: matches.Filter) -> Iterator[str]:
    whole = json.dumps(
        {"format": 1, **head, "matches": []}, cls=DjangoJSONEncoder, ensure_ascii=False
    )
    yield whole.removesuffix("]}")
    for number, batch in enumerate(exports.batches(user, chosen)):
        yield ("," if number else "") + ",".join(
            "\n" + json.dumps(match, ensure_ascii=False) for match in batch
        )
    yield "\n]}\n"


def _csv(user: User, chosen: matches.Filter, delimiter: str) -> Iterator[str]:
    # Without the byte order mark, Excel reads UTF-8 as its local encoding.
    yield "\ufeff" + delimiter.join(exports.COLUMNS) + "\r\n"
    for batch in exports.batches(user, chosen):
        text = StringIO()
        writer = csv.writer(text, delimiter=delimiter)
        for match in batch:
            writer.writerows(exports.spreadsheet_rows(match))
        yield text.getvalue()


class Download:
    """Holds the user's one turn until Django closes it, whether or not it was read to the end."""

    def __init__(self, user: User, chunks: Iterator[str]) -> None:
        with transaction.atomic():  # one that is refused does not count
            limits.DOWNLOADS.spend(user.pk)
            limits.DOWNLOADING.take(user.pk)
        self._user, self._chunks = user, chunks

    def __iter__(self) -> Iterator[str]:
        return self._chunks

    def close(self) -> None:
        if connection.errors_occurred:
            connection.close()  # it broke off the download, and a new one may work
        limits.DOWNLOADING.release(self._user.pk)


def _file(user: User, name: str, content_type: str, chunks: Iterator[str]) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        Download(user, chunks),
        content_type=f"{content_type}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name) or ""},
    )
