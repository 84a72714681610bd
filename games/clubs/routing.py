"""The addresses of a club's sockets, named so that its pages can look them up."""

from typing import Any

from django.urls import re_path

from games import codes
from games.clubs.consumers import ClubConsumer
from games.clubs.tv.consumers import TvConsumer

# Any, because the stubs of `re_path` expect a view.
_page: Any = ClubConsumer.as_asgi()
_tv: Any = TvConsumer.as_asgi()

urlpatterns = [
    re_path(rf"^ws/clubs/(?P<code>{codes.CLUB_PATTERN})/$", _page, name="club_socket"),
    re_path(rf"^ws/clubs/(?P<code>{codes.CLUB_PATTERN})/tv/$", _tv, name="club_tv_socket"),
]
