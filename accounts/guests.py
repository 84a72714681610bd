"""Guests: users without a password, whom only their browser knows."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from accounts import limits
from accounts.models import User

COOKIE = "guest"
COOKIE_AGE = timedelta(days=400)  # the longest that browsers allow


def current_user(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def signed_in(request: HttpRequest) -> User:
    """The user, in a view that is behind `login_required`."""
    assert request.user.is_authenticated
    return request.user


def user_or_new_guest(
    request: HttpRequest, nickname: str = "", taken_faces: Collection[str] = ()
) -> User:
    """Whoever is signed in, or else a new guest. For POST only: a link preview is no player."""
    user = current_user(request)
    if user is None:
        limits.GUESTS.spend(limits.address(request))
        user = User.objects.create_guest(nickname, taken_faces)
        login(request, user)
    elif user.is_guest and nickname and nickname != user.nickname:
        user.nickname = nickname
        user.save(update_fields=["nickname"])
    return user


class GuestMiddleware(MiddlewareMixin):
    """A guest has no password to come back with, so a signed cookie outlives their session."""

    def process_request(self, request: HttpRequest) -> None:
        guest_id = request.get_signed_cookie(COOKIE, default=None)
        if guest_id and not request.user.is_authenticated:
            guests = User.objects.filter(kind=User.Kind.GUEST, is_active=True)
            if guest := guests.filter(username=guest_id).first():
                login(request, guest)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        guest_id, is_new = request.get_signed_cookie(COOKIE, default=None), request.session.modified
        user = current_user(request) if guest_id or is_new else None
        # Signing one device out outdates the cookies of all the others too.
        if user and user.is_guest and (is_new or guest_id != user.username):
            remember(response, COOKIE, user.username)
        return response


def remember(response: HttpResponseBase, name: str, value: str) -> None:
    """Leave a signed note in the browser, for as long as it will keep one."""
    response.set_signed_cookie(
        name,
        value,
        max_age=COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
