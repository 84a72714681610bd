"""Switching notifications on and off for one browser."""

from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.staticfiles import finders
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import devices, features, guests, limits
from accounts.models import Device, OutgoingMessage
from accounts.notifications import push

SECRET_BYTES = 16


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        try:
            point, secret = (urlsafe_base64_decode(data.get(key, "")) for key in ("p256dh", "auth"))
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            secret = b""
        if len(secret) != SECRET_BYTES:
            raise forms.ValidationError(_("This browser sent no usable keys for notifications."))
        if not push.is_known(data.get("endpoint", "")):
            raise forms.ValidationError(_("YooLoo does not know this browser’s push service."))
        return data


@require_POST
@login_required
def subscribe(request: HttpRequest) -> HttpResponse:
    form, user = SubscriptionForm(request.POST), guests.signed_in(request)
    if not form.is_valid():
        return HttpResponse(form.non_field_errors()[0], "text/plain; charset=utf-8", status=422)
    limits.PUSH_SUBSCRIPTIONS.spend(user.pk)
    endpoint = form.cleaned_data.pop("endpoint")
    host, _port = split_domain_port(request.get_host())
    with transaction.atomic():
        devices.note(request.session, request.headers.get("User-Agent", ""))
        # Whoever had this browser before must not be told through it any more.
        Device.objects.filter(push_endpoint=endpoint).update(push_endpoint="", push_keys={})
        user.devices.filter(session=request.session.session_key).update(
            push_endpoint=endpoint, push_keys=form.cleaned_data, push_host=host
        )
        user.language = get_language() or settings.LANGUAGE_CODE
        user.save(update_fields=["language"])
    features.call("catch_up", user)
    return HttpResponse(status=204)


@require_POST
@login_required
def unsubscribe(request: HttpRequest) -> HttpResponse:
    here = Device.objects.filter(session=request.session.session_key)
    here.update(push_endpoint="", push_keys={})
    OutgoingMessage.objects.filter(device__in=here, due_at__isnull=False).delete()
    return HttpResponse(status=204)


@require_safe
def renewal(request: HttpRequest) -> HttpResponse:
    """What the service worker needs to subscribe anew, since it has no page and no cookies."""
    here = Device.objects.filter(session=request.session.session_key).first()
    if not (here and here.push_keys):
        return HttpResponse(status=204)
    address, token = reverse("push_subscribe"), get_token(request)
    return JsonResponse({"key": push.public_key(), "address": address, "token": token})


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, and under a name that never changes, which a static file has neither of."""
    script = finders.find("accounts/service-worker.js")
    assert script
    return HttpResponse(Path(script).read_bytes(), content_type="text/javascript")
