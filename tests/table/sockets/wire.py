"""The people at one table, as a real server hears them."""

import json

import httpx
from websockets.exceptions import ConnectionClosed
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
            trust_env=False,
        ).raise_for_status()

    def lock(self, colour, order):
        self.post(colour, "lock", round=1, cards=",".join(map(str, order)))


def hear(socket, *, but="watched"):
    while (message := json.loads(socket.recv(timeout=15)))["type"] == but:
        pass
    return message


def say(socket, message):
    """Returns the receipt."""
    socket.send(json.dumps(message))
    while (answer := hear(socket))["type"] != "receipt":
        pass
    return answer


def closing_code(socket, message=None):
    try:
        while True:
            say(socket, message) if message else hear(socket)
            assert not message, "The message was answered."
    except ConnectionClosed as closed:
        return closed.rcvd.code
