"""The address of the list's socket, named so that its page can look it up."""

from typing import Any

from django.urls import re_path

from games.open_tables.live import ListConsumer

_socket: Any = ListConsumer.as_asgi()  # the stubs of `re_path` expect a view

urlpatterns = [re_path(r"^ws/tables/$", _socket, name="open_tables_socket")]
