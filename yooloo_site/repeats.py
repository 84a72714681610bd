"""Twice is once: a form that is sent again gets its first answer, and its view does not run.

Two requests are the same form if they have the same address, fields and key. The key is the field
`form_key`, which requests.js adds. Without scripts it is the CSRF token, which Django masks anew
for each page. So no template or view has to do anything.

An answer may hold a session's cookie or a recovery code. It is encrypted with a key that follows
from the request, so neither the database nor a backup can open it.
"""

import json
import time
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Self

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.db import DatabaseError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import SentForm
from yooloo_site.error_pages import database_trouble, problem
from yooloo_site.middleware import guard

View = Callable[[HttpRequest], HttpResponseBase]

KEY, TOKEN = "form_key", "csrfmiddlewaretoken"
SHORTEST_KEY = 32  # characters
PATIENCE = timedelta(seconds=7)  # for the first answer; the server gives any request nine
POLL = 0.05  # seconds
LARGEST_ANSWER = 48 * 1024  # bytes as stored.
PRUNE_EVERY = 100  # forms


def answer_repeats(get_response: View) -> View:
    """It stands outside sessions and CSRF, since the first answer may have changed both."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        form = Form.of(request)
        if form is None:
            return get_response(request)
        try:
            earlier = form.claim()
        except OperationalError as error:
            return guard(database_trouble(request, error))
        if earlier:
            return form.replay(earlier, request) or guard(_sent_before(request))
        response = get_response(request)
        # The work is done either way. A repeat then finds no answer, and is told to check.
        with suppress(DatabaseError):
            form.settle(request, response)
        return response

    return middleware


def _sent_before(request: HttpRequest) -> HttpResponse:
    advice = _("That was sent before, and may have gone through. Check before you try again.")
    return problem(request, 409, _("Sent already"), advice)


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[str, str]
    cookies: list[str]
    text: str
    # For each cookie that tells browsers apart, its values before and after this answer.
    sender: dict[str, list[str]]

    @classmethod
    def of(cls, request: HttpRequest, response: HttpResponse) -> Self:
        # Or another site could have a visitor send its own sign-in, and so sign them in to that.
        names = [settings.CSRF_COOKIE_NAME]
        if response.content:
            names.append(settings.SESSION_COOKIE_NAME)  # a page is not shown after signing out
        before = request.COOKIES
        after = before | {name: cookie.value for name, cookie in response.cookies.items()}
        return cls(
            response.status_code,
            dict(response.headers),
            [cookie.OutputString() for cookie in response.cookies.values()],
            response.text,
            {name: [before.get(name, ""), after.get(name, "")] for name in names},
        )

    def is_for(self, request: HttpRequest) -> bool:
        return all(request.COOKIES.get(name, "") in known for name, known in self.sender.items())

    def response(self) -> HttpResponse:
        response = HttpResponse(self.text, status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response


class Form:
    def __init__(self, identity: str) -> None:
        self.digest = salted_hmac("repeats.digest", identity, algorithm="sha256").hexdigest()
        secret = salted_hmac("repeats.answer", identity, algorithm="sha256").digest()
        self.cipher = Fernet(urlsafe_b64encode(secret))
        self.row = SentForm.objects.filter(digest=self.digest)

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        """None if the request needs no guarding, or has nothing to be known again by."""
        if request.method != "POST" or settings.CSRF_COOKIE_NAME not in request.COOKIES:
            return None
        try:
            if resolve(request.path_info).view_name in settings.SAFE_TO_REPEAT:
                return None
        except Resolver404:
            return None
        key, token = request.POST.get(KEY, ""), request.POST.get(TOKEN, "")
        if len(key) < SHORTEST_KEY:
            if len(token) != CSRF_TOKEN_LENGTH:
                return None  # the cookie's own value, which is the same on every page
            key = token
        fields = sorted(field for field in request.POST.lists() if field[0] not in (KEY, TOKEN))
        return cls(json.dumps([key, request.get_full_path(), fields]))

    def claim(self) -> SentForm | None:
        """None if this request is the first. Otherwise the first, once it is answered or late."""
        give_up_at = time.monotonic() + PATIENCE.total_seconds()
        while True:
            first, is_new = SentForm.objects.get_or_create(digest=self.digest)
            if is_new:
                if first.pk % PRUNE_EVERY == 0:
                    SentForm.objects.filter(pk__lte=first.pk - SentForm.MOST).delete()
                return None
            is_late = timezone.now() - first.created_at > PATIENCE or time.monotonic() > give_up_at
            if first.answer or is_late:
                return first
            time.sleep(POLL)

    def settle(self, request: HttpRequest, response: HttpResponseBase) -> None:
        """Keep the answer. A form that was refused, or met a fault, may be tried again."""
        if response.status_code >= 400 or not isinstance(response, HttpResponse):
            self.row.delete()
            return
        plain = json.dumps(asdict(Answer.of(request, response))).encode()
        sealed = self.cipher.encrypt(zlib.compress(plain)).decode()
        self.row.update(answer=sealed if len(sealed) <= LARGEST_ANSWER else "too large")

    def replay(self, first: SentForm, request: HttpRequest) -> HttpResponse | None:
        try:
            plain = self.cipher.decrypt(first.answer, ttl=int(SentForm.KEPT_FOR.total_seconds()))
        except InvalidToken:
            return None
        answer = Answer(**json.loads(zlib.decompress(plain)))
        return answer.response() if answer.is_for(request) else None
