"""The carrier that hands a message to the push service of a player's browser."""

import json
import re
from functools import cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from accounts.models import Device, OutgoingMessage
from accounts.notifications.refusal import NotSent

# A browser names the endpoint, so without this anyone could make the server call any address.
KNOWN_ENDPOINT = re.compile(
    r"https://(?:fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)(?::443)?/[!-~]*"
)
TIMEOUT = 10  # seconds
KEPT_FOR = 3 * 24 * 60 * 60  # seconds for which the service waits for a phone that is off
GONE = (404, 410)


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
                vapid_claims={"sub": f"https://{device.push_host}"},  # Safari insists on it
                timeout=TIMEOUT,
                ttl=KEPT_FOR,
                requests_session=session,
            )
    except pywebpush.WebPushException as error:
        status = error.response.status_code if error.response is not None else 0
        if status in GONE:
            Device.objects.filter(push_endpoint=device.push_endpoint).update(push_endpoint="")
        is_final = status < 500 and status != 429
        raise NotSent(f"The push service answered {status}.", is_final=is_final) from None
    except (OSError, ValueError, VapidException) as error:
        # Without its message, which quotes the endpoint: whoever has that can reach the device.
        is_passing = isinstance(error, requests.ConnectionError | requests.Timeout)
        raise NotSent(type(error).__name__, is_final=not is_passing) from None


def _key() -> ec.EllipticCurvePrivateKey:
    """Our VAPID key. It follows from the secret key, which processes share and backups hold."""
    secret = salted_hmac("accounts.push", "vapid", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(secret[:31]) + 1, ec.SECP256R1())
