"""The people at one table, as a real server hears them."""

import json

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

TOKEN = "x" * 32
# Otherwise httpx reads every authority's certificate for each request, though none is over TLS.
PLAINLY = {"trust_env": False, "verify": False}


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
            max_queue=None,  # with a full queue, it would not hear the server's goodbye
            **options,
        )
        return self.sockets.enter_context(socket)

    def post(self, colour, action, **data):
        headers = {**self.cookies(colour), "X-CSRFToken": TOKEN, "HX-Request": "true"}
        httpx.post(
            f"{self.server.url}{self.game.url}{action}/",
            data=data,
            headers=headers,
            **PLAINLY,
        ).raise_for_status()

    def get(self, colour):
        address = self.server.url + self.game.url
        return httpx.get(address, headers=self.cookies(colour), **PLAINLY)

    def lock(self, colour, order):
        self.post(colour, "lock", round=1, cards=",".join(map(str, order)))


def hear(socket, kind=None):
    """The next message, or the next of that kind."""
    while True:
        message = json.loads(socket.recv(timeout=15))
        if kind in (None, message["type"]):
            return message


def say(socket, message):
    """Returns the receipt."""
    socket.send(json.dumps(message))
    return hear(socket, "receipt")


def closing_code(socket, message=None):
    try:
        while True:
            say(socket, message) if message else hear(socket)
            assert not message, "The message was answered."
    except ConnectionClosed as closed:
        return closed.rcvd.code
