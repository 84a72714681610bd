"""What a request has already stored, for the page that is shown if the database then fails."""

from django.http import HttpRequest

KEY = "yooloo.saved"


def note_saved(request: HttpRequest, title: str, advice: str) -> None:
    """From here on, "That was not saved" would be untrue. The page says this instead."""
    request.META[KEY] = (title, advice)


def saved(request: HttpRequest) -> tuple[str, str] | None:
    return request.META.get(KEY)
