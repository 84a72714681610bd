"""The carrier that hands a message to the push service of a player's browser."""

import json
import re
from datetime import timedelta
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date_safe, urlsafe_base64_encode

from accounts.models import Carrier, Device, OutgoingMessage
from accounts.notifications.refusal import NotSent

if TYPE_CHECKING:
    from requests import Response

# A browser names the endpoint, so without this anyone could make the server call any address.
KNOWN_ENDPOINT = re.compile(
    r"https://(?:fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)(?::443)?/[!-~]*"
)
TIMEOUT = 10  # seconds
# For how long a service waits for a phone that is off. Microsoft's refuses a time of zero.
SHORTEST_LIFE, LONGEST_LIFE = timedelta(minutes=1), timedelta(days=3)
GONE = (404, 410)
THROTTLED = (406, 429)  # the first is Microsoft's
UNAUTHORISED = (401, 403)
# Our signature names someone to contact, and Apple refuses it if that is no public domain.
PUBLIC_HOST = re.compile(r"(?:[a-z0-9-]+\.)+(?!(?:local|localhost|invalid|test)$)[a-z][a-z0-9-]*")
NO_CONTACT = "example.org"


def is_known(endpoint: str) -> bool:
    return KNOWN_ENDPOINT.fullmatch(endpoint) is not None


@cache
def public_key() -> str:
    point = _key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def send(message: OutgoingMessage) -> None:
    """Raise NotSent unless the service has accepted the message."""
    # Late: they take much memory, and many sites never send a push.
    import pywebpush
    import requests
    from py_vapid import VapidException

    device = message.device
    if device is None or not is_known(device.push_endpoint):
        raise NotSent("The device takes no pushes.", is_final=True)
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            pywebpush.webpush(
                {"endpoint": device.push_endpoint, "keys": device.push_keys},
                json.dumps({"title": message.subject, "body": message.body, "path": message.path}),
                vapid_private_key=pywebpush.Vapid(_key()),
                vapid_claims={"sub": _contact(device)},
                timeout=TIMEOUT,
                ttl=int(_lifetime(message).total_seconds()),
                headers={
                    "Topic": _topic(message),
                    "Urgency": "high" if message.is_urgent else "normal",
                },
                requests_session=session,
            )
    except pywebpush.WebPushException as error:
        if error.response is None:
            raise NotSent("The device's keys are not usable.", is_final=True) from None
        if _ends_the_subscription(error.response):
            Device.objects.filter(push_endpoint=device.push_endpoint).update(push_endpoint="")
        raise _refusal(error.response) from None
    except (OSError, ValueError, VapidException) as error:
        # Without its message, which quotes the endpoint: whoever has that can reach the device.
        is_passing = isinstance(error, requests.ConnectionError | requests.Timeout)
        cause = Carrier.Cause.UNREACHABLE
        raise NotSent(type(error).__name__, is_final=not is_passing, cause=cause) from None


def _contact(device: Device) -> str:
    hosts = (urlsplit(settings.PUBLIC_URL).hostname or "", device.push_host)
    return "https://" + next(filter(PUBLIC_HOST.fullmatch, hosts), NO_CONTACT)


def _lifetime(message: OutgoingMessage) -> timedelta:
    left = message.stale_at - timezone.now() if message.stale_at else LONGEST_LIFE
    return min(max(left, SHORTEST_LIFE), LONGEST_LIFE)


def _topic(message: OutgoingMessage) -> str:
    """A push replaces the one about the same table that still waits at the service.

    The service can read this, so it must not give the table's code away. It may have 32 characters.
    """
    digest = salted_hmac("accounts.push.topic", message.path, algorithm="sha256").digest()
    return urlsafe_base64_encode(digest[:24])


def _ends_the_subscription(response: "Response") -> bool:
    """It is gone, or was made for another key. RFC 8292 has 403 for that and for a bad token."""
    words = response.text.lower()
    if response.status_code == 403 and not re.search("jwt|token|expir", words):
        return True
    # Apple says so with 400, and Mozilla with 401.
    return response.status_code in GONE or bool(re.search("(?:pkhash|key )mismatch", words))


def _refusal(response: "Response") -> NotSent:
    status = response.status_code
    reason = f"The push service answered {status}."
    if _ends_the_subscription(response):
        return NotSent(f"{reason} The subscription has ended.", is_final=True)
    if status in UNAUTHORISED:
        advice = "It refuses our signature. Check this machine's clock, and YOOLOO_PUBLIC_URL."
        return NotSent(f"{reason} {advice}", is_final=False, cause=Carrier.Cause.SIGN_IN)
    is_passing = status >= 500 or status in THROTTLED
    wait = _retry_after(response.headers.get("Retry-After", ""))
    return NotSent(reason, is_final=not is_passing, retry_after=wait)


def _retry_after(header: str) -> timedelta:
    """The header holds either seconds or a date."""
    if re.fullmatch("[0-9]{1,9}", header):
        seconds = float(header)
    else:
        seconds = (parse_http_date_safe(header) or 0) - timezone.now().timestamp()
    return min(timedelta(seconds=max(seconds, 0)), LONGEST_LIFE)


def _key() -> ec.EllipticCurvePrivateKey:
    """Our VAPID key. It follows from the secret key, which processes share and backups hold."""
    secret = salted_hmac("accounts.push", "vapid", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(secret[:31]) + 1, ec.SECP256R1())
