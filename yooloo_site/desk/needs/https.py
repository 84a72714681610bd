"""The check of HTTPS, and of the certificate that the owner's proxy shows to players."""

import socket
import ssl
from datetime import UTC, datetime
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from yooloo_site.desk.models import Certificate
from yooloo_site.desk.needs.check import Check, Verdict

NAME = "https"
HOME_NETWORKS = (".fritz.box", ".home", ".home.arpa", ".internal", ".lan", ".local", ".localhost")
PATIENCE = 5  # seconds
HAS_EXPIRED = 10  # OpenSSL's X509_V_ERR_CERT_HAS_EXPIRED
# certbot and Caddy renew with a third of its life left. This is ten days of ninety.
OVERDUE_WITH = 1 / 9


def check(*, is_seen_over_https: bool) -> Check:
    address = urlsplit(settings.PUBLIC_URL)
    if address.scheme == "https":
        return _of_the_certificate()
    if address.hostname and _is_on_the_internet(address.hostname):
        advice = _(
            "Passwords cross the internet unencrypted. Get a certificate, as with certbot. Then "
            "begin YOOLOO_PUBLIC_URL with https, and restart the site."
        )
        return Check(NAME, Verdict.BAD, _("The site has no HTTPS"), advice)
    if is_seen_over_https:
        text = _("You came through it. If the site stays at this address, set YOOLOO_PUBLIC_URL.")
        return Check(NAME, Verdict.WELL, "HTTPS", text)
    text = _("Needed only on the internet, and for notifications.")
    return Check(NAME, Verdict.NONE, "HTTPS", text)


def _is_on_the_internet(host: str) -> bool:
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(HOME_NETWORKS)


def _of_the_certificate() -> Check:
    now, known = timezone.now(), Certificate.objects.filter(origin=settings.PUBLIC_URL).first()
    if known is None:
        text = _("It is on. The site has not been able to look at its own certificate.")
        return Check(NAME, Verdict.NONE, "HTTPS", text)
    n = (known.expires_at - now).days
    left = ngettext(
        "the certificate lasts %(n)d more day", "the certificate lasts %(n)d more days", n
    )
    facts = (left % {"n": n},)
    if now < known.overdue_at:
        return Check(NAME, Verdict.WELL, "HTTPS", facts=facts)
    advice = _(
        "Without a valid one, browsers refuse the site. Renew it, as with “certbot renew”, and "
        "reload your proxy."
    )
    if now < known.expires_at:
        return Check(NAME, Verdict.BAD, _("The certificate runs out soon"), advice, facts=facts)
    return Check(NAME, Verdict.BAD, _("The certificate has run out"), advice)


def look_at_the_certificate() -> None:
    """Many a server cannot reach its own public address, so failing to proves nothing."""
    address = urlsplit(settings.PUBLIC_URL)
    if address.scheme != "https" or not address.hostname:
        return
    try:
        begins_at, expires_at = _lifetime(address.hostname, address.port or 443)
    except OSError as error:
        if getattr(error, "verify_code", None) != HAS_EXPIRED:
            Certificate.objects.filter(overdue_at__lt=timezone.now()).delete()  # it may be renewed
            return
        begins_at = expires_at = timezone.now()
    overdue_at = expires_at - (expires_at - begins_at) * OVERDUE_WITH
    Certificate.objects.update_or_create(
        origin=settings.PUBLIC_URL, defaults={"expires_at": expires_at, "overdue_at": overdue_at}
    )


def _lifetime(host: str, port: int) -> tuple[datetime, datetime]:
    with (
        socket.create_connection((host, port), PATIENCE) as plain,
        ssl.create_default_context().wrap_socket(plain, server_hostname=host) as secure,
    ):
        certificate = secure.getpeercert() or {}
    begins_at, expires_at = (
        datetime.fromtimestamp(ssl.cert_time_to_seconds(str(certificate[key])), UTC)
        for key in ("notBefore", "notAfter")
    )
    return begins_at, expires_at
