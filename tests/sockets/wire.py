"""The people at one table, as a real server hears them."""

import json
from urllib.parse import urlencode

import httpx
from websockets.sync.client import connect

TOKEN = "x" * 32


class Wire:
    def __init__(self, server, game, sockets):
        self.server, self.game, self.sockets = server, game, sockets

    def cookies(self, colour):
        session = self.game.client(colour).cookies["sessionid"].value if colour else ""
        return {"Cookie": f"sessionid={session}; csrftoken={TOKEN}"}

    def listen(self, colour=None, path=None, origin=None, **options):
        address = self.server.url.replace("http", "ws") + (path or f"/ws{self.game.url}")
        socket = connect(
            address,
            origin=origin or self.server.url,
            additional_headers=self.cookies(colour),
            proxy=None,
            **options,
        )
        return self.sockets.enter_context(socket)

    def post(self, colour, action, **data):
        headers = {**self.cookies(colour), "X-CSRFToken": TOKEN, "HX-Request": "true"}
        httpx.post(
            f"{self.server.url}{self.game.url}{action}/",
            data=data,
            headers=headers,
            trust_env=False,
        ).raise_for_status()

    def lock(self, colour, order):
        self.post(colour, "lock", round=1, cards=",".join(map(str, order)))


def hear(socket):
    return json.loads(socket.recv(timeout=15))


def errand(path, headers=(), **fields):
    form = urlencode({"csrfmiddlewaretoken": TOKEN, **fields})
    return json.dumps({"id": 7, "path": path, "form": form, "headers": dict(headers)})


def ask(socket, path, headers=(), **fields):
    socket.send(errand(path, headers, **fields))
    while "id" not in (message := hear(socket)):
        pass
    return message
