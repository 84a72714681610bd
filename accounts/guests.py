"""Guests: users without a password, whom only their browser knows."""

from collections.abc import Collection
from datetime import timedelta

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from accounts import cookies, limits, notices
from accounts.models import FormerGuest, User

COOKIE = cookies.GUEST
COOKIE_AGE = timedelta(days=400)  # the longest that browsers allow
HAS_MOVED = "yooloo.guest_has_moved"  # in request.META: the cookie has had its day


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
        if not guest_id or request.user.is_authenticated:
            return
        if guest := _guest_named(guest_id):
            login(request, guest)
        elif former := FormerGuest.objects.filter(cookie=guest_id).first():
            notices.add(request.session, notices.Kind.MOVED, former.successor.name)
            request.META[HAS_MOVED] = True

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        guest_id, is_new = request.get_signed_cookie(COOKIE, default=None), request.session.modified
        user = current_user(request) if guest_id or is_new else None
        if user and user.is_guest:
            # Signing one device out outdates the cookies of all the others too.
            if is_new or guest_id != user.username:
                remember(response, COOKIE, user.username)
        elif HAS_MOVED in request.META:
            remember(response, COOKIE, "")
            if "HX-Request" in request.headers:
                response["HX-Refresh"] = "true"  # only a whole page shows the notice
        return response


def note_move(request: HttpRequest, guest_id: str) -> None:
    """This browser has moved its guest itself, so it needs no telling."""
    if not _guest_named(guest_id):
        request.META[HAS_MOVED] = True


def _guest_named(guest_id: str) -> User | None:
    return User.objects.able_to_sign_in().filter(kind=User.Kind.GUEST, username=guest_id).first()


def remember(response: HttpResponseBase, name: str, value: str) -> None:
    """Leave a signed note in the browser, for as long as it will keep one."""
    response.set_signed_cookie(name, value, max_age=COOKIE_AGE, httponly=True, samesite="Lax")
