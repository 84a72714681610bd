"""The address of a club's socket, named so that its pages can look it up."""

from typing import Any

from django.urls import re_path

from games import codes
from games.clubs.consumers import ClubConsumer

_socket: Any = ClubConsumer.as_asgi()  # the stubs of `re_path` expect a view

urlpatterns = [re_path(rf"^ws/clubs/(?P<code>{codes.CLUB_PATTERN})/$", _socket, name="club_socket")]
