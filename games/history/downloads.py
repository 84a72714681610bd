"""History as files."""

import csv
from collections.abc import Iterator
from io import StringIO

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.formats import get_format
from django.views.decorators.http import require_safe

from accounts import downloads
from accounts.guests import signed_in
from accounts.models import User
from games.history import exports, matches
from games.history.forms import HistoryForm


@require_safe
@login_required
def history_json(request: HttpRequest) -> StreamingHttpResponse:
    user = signed_in(request)
    batches = exports.batches(user, _chosen(request))
    return downloads.json_file(user, "yooloo-history.json", {"matches": batches})


@require_safe
@login_required
def history_csv(request: HttpRequest) -> StreamingHttpResponse:
    # Where the comma marks decimals, spreadsheets expect semicolons between cells.
    delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    user = signed_in(request)
    lines = _csv(user, _chosen(request), delimiter)
    return downloads.file(user, "yooloo-history.csv", "text/csv", lines)


def _chosen(request: HttpRequest) -> matches.Filter:
    form = HistoryForm(request.GET)
    if not form.is_valid():
        raise BadRequest
    return form.chosen()


def _csv(user: User, chosen: matches.Filter, delimiter: str) -> Iterator[str]:
    # Without the byte order mark, Excel reads UTF-8 as its local encoding.
    yield "\ufeff" + delimiter.join(exports.COLUMNS) + "\r\n"
    for batch in exports.batches(user, chosen):
        text = StringIO()
        writer = csv.writer(text, delimiter=delimiter)
        for match in batch:
            writer.writerows(exports.spreadsheet_rows(match))
        yield text.getvalue()
