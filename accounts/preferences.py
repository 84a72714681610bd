"""What a page's scripts note about a browser: its time zone, and its switches.

Safari keeps a cookie that a script has set for seven days at most. So a script sets `new-sound`,
and the next response copies that to a lasting `sound`. Each side writes only its own name, so a
slow response cannot undo a newer choice.
"""

import re

from django.http import HttpRequest, HttpResponseBase

from accounts.cookies import View
from accounts.guests import COOKIE_AGE

NAMES = ("scouting", "sound", "zone")
PLAUSIBLE = re.compile(r"[\w/+:-]{1,60}", re.ASCII)


def make_last(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        chosen = {name: request.COOKIES.get(f"new-{name}", "") for name in NAMES}
        changed = {
            name: value
            for name, value in chosen.items()
            if value != request.COOKIES.get(name) and PLAUSIBLE.fullmatch(value)
        }
        request.COOKIES.update(changed)
        response = get_response(request)
        for name, value in changed.items():
            response.set_cookie(name, value, max_age=COOKIE_AGE, samesite="Lax")
        return response

    return middleware
