"""A site's own cookies: secure over HTTPS, and kept apart where several sites share a host.

Browsers keep cookies by host, and ignore the port. So at an address with a port, the cookies that
say who someone is carry the site and the port in their name: `sessionid-1a2b3c-8000`. They are
renamed on their way in and out, and all other code uses the plain names.

The CSRF cookie stays shared: any site accepts any value, and forms.js sends the current one.
"""

from collections.abc import Callable, Mapping
from functools import cache

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port
from django.utils.crypto import salted_hmac

View = Callable[[HttpRequest], HttpResponseBase]

GUEST, KNOWN = "guest", "known"
LASTING = (settings.SESSION_COOKIE_NAME, GUEST, KNOWN)
OWN = (*LASTING, CookieStorage.cookie_name)


def secure_over_https(get_response: View) -> View:
    """By the request, not by a setting: a laptop can serve plain Wi-Fi and a tunnel at once."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def keep_apart(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        host, sent = request.headers.get("Host", ""), request.COOKIES
        request.COOKIES = by_plain_names(sent, host)
        response = get_response(request)
        for name in OWN:
            if name in response.cookies and (own := _own_name(name, host)) != name:
                cookie = response.cookies.pop(name)
                if cookie.value or own in sent:  # another site's is not ours to delete
                    cookie.set(own, cookie.value, cookie.coded_value)
                    response.cookies[own] = cookie
        return response

    return middleware


def by_plain_names(sent: Mapping[str, str], host: str) -> dict[str, str]:
    """The cookies that are this site's, of all that a browser has sent.

    Without one of its own, it tries this site's from another port, since a site can move. Then it
    tries the plain name, which earlier releases used. If that is another site's, it opens nothing.
    """
    found = {name: value for name, value in sent.items() if name not in OWN}
    for name in OWN:
        choices = [_own_name(name, host)]
        if name in LASTING:
            choices += [each for each in sent if each.startswith(f"{name}-{_site()}-")] + [name]
        if choice := next((each for each in choices if each in sent), None):
            found[name] = sent[choice]
    return found


def _own_name(name: str, host: str) -> str:
    _domain, port = split_domain_port(host)
    return f"{name}-{_site()}-{port}" if port else name


@cache
def _site() -> str:
    return salted_hmac("accounts.cookies", "site", algorithm="sha256").hexdigest()[:6]
