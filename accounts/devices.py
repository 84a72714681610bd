"""The browsers in which someone is signed in."""

from contextlib import suppress

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts import addresses
from accounts.models import Code, Device, User

MOST = 50  # past that, the one that was used longest ago is signed out
# A word in the User-Agent header, and what it stands for. Each also says those after it.
BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "SamsungBrowser": "Samsung Internet",
    **dict.fromkeys(["Firefox", "FxiOS"], "Firefox"),
    **dict.fromkeys(["Chrome", "CriOS"], "Chrome"),
    "Safari": "Safari",
}
SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")}


class DeviceMiddleware(MiddlewareMixin):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # With a full disk, pages can still be read.
        with suppress(DatabaseError):
            if request.session.accessed and SESSION_KEY in request.session:
                addresses.note_tunnel(request)
                note(request.session, request.headers.get("User-Agent", ""))
        return response


def note(session: SessionBase, agent: str = "") -> None:
    """List a signed-in session as a device. That writes at its first request of a day."""
    if session.session_key is None:
        session.save()
    stamp = f"{session.session_key} {timezone.now().date()}"
    if session.get("noted") == stamp:
        return
    user_id = int(session[SESSION_KEY])
    with transaction.atomic():
        Device.objects.update_or_create(
            session_id=session.session_key,
            defaults={"user_id": user_id, "seen_at": timezone.now(), **_facts(agent)},
        )
        oldest = Device.objects.filter(user=user_id).order_by("-seen_at", "-pk")[MOST:]
        Session.objects.filter(device__in=oldest).delete()
    session["noted"] = stamp


def of(user: User) -> QuerySet[Device]:
    return user.devices.filter(session__expire_date__gt=timezone.now()).order_by("-seen_at", "pk")


@transaction.atomic
def sign_out(user: User, devices: QuerySet[Device]) -> None:
    Session.objects.filter(device__in=devices.filter(user=user)).delete()
    user.codes.filter(kind=Code.Kind.DEVICE).delete()  # which one of them may have made
    if user.is_guest:
        user.change_guest_cookie()


def others(request: HttpRequest, user: User) -> QuerySet[Device]:
    return user.devices.exclude(session=request.session.session_key)


def name_of(request: HttpRequest) -> str:
    """Made of our own words only, whatever the browser claims. Empty if it is none that we know."""
    return str(Device(**_facts(request.headers.get("User-Agent", ""))))


def _facts(agent: str) -> dict[str, str]:
    return {"browser": _named(BROWSERS, agent), "system": _named(SYSTEMS, agent)}


def _named(names: dict[str, str], agent: str) -> str:
    return next((name for word, name in names.items() if word in agent), "")
