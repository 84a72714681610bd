"""History and account data as files."""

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
from games.history import exports, matches, ratings
from games.history.forms import HistoryForm

ACCOUNT_FIELDS = (
    "name",
    "kind",
    "face",
    "favourite_colour",
    "email",
    "email_confirmed",
    "email_confirmed_at",
    "pending_email",
    "wants_mail",
    "language",
    "on_leaderboard",
    "date_joined",
    "last_login",
)


@require_safe
@login_required
def history_json(request: HttpRequest) -> StreamingHttpResponse:
    user = signed_in(request)
    return _file(user, "yooloo-history.json", "application/json", _json({}, user, _chosen(request)))


@require_safe
@login_required
def history_csv(request: HttpRequest) -> StreamingHttpResponse:
    # Where the comma marks decimals, spreadsheets expect semicolons between cells.
    delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    user = signed_in(request)
    return _file(user, "yooloo-history.csv", "text/csv", _csv(user, _chosen(request), delimiter))


@require_safe
@login_required
def account_data(request: HttpRequest) -> StreamingHttpResponse:
    user = signed_in(request)
    account = {name: getattr(user, name) for name in ACCOUNT_FIELDS}
    account["rating"] = ratings.own_rating(user)
    return _file(
        user,
        "yooloo-account.json",
        "application/json",
        _json({"account": account}, user, matches.Filter()),
    )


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
