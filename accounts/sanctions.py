"""What holds for someone whom the site's owner has silenced, renamed or suspended."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts import names
from accounts.models import ResetName, User


def silence_explained(user: User) -> str:
    assert user.silenced_until
    return _(
        "The site’s owner has silenced you for another %(time)s. Until then you cannot write, "
        "react or choose a name."
    ) % {"time": timeuntil(user.silenced_until)}


def validate_new_name(user: User, name: str) -> None:
    """Keeping a name is always allowed, also when a guest signs up with it."""
    if name == (user.username if user.is_member else user.nickname):
        return
    if user.is_silenced:
        raise ValidationError(silence_explained(user))
    if user.pk and user.reset_names.filter(_like(name)).exists():
        raise ValidationError(_("The site’s owner has reset that name. Choose another."))


def is_withheld(username: str) -> bool:
    return ResetName.objects.filter(_like(username), was_username=True).exists()


def _like(name: str) -> Q:
    return Q(key=names.key(name)) | Q(skeleton=names.skeleton(name))


class SuspensionMiddleware(MiddlewareMixin):
    """Someone who is suspended stays signed in, to read why and to look after their data."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        assert request.resolver_match
        if request.resolver_match.view_name in settings.OPEN_TO_THE_SUSPENDED:
            return None
        if not (request.user.is_authenticated and request.user.is_suspended):
            return None
        if "HX-Request" in request.headers:
            return HttpResponseClientRefresh()
        return render(request, "accounts/suspended.html", status=403)
