"""Someone who plays on a running site, over real HTTP and a real socket."""

import json
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

from tests.game import SHIFTED, UP, words

PATIENCE = 30  # seconds before a test gives up
PASSWORD = "ten cards, face down"


class Player:
    def __init__(self, url, *, trusting=None, address="127.0.0.1", origin=None):
        self.origin, self.trusting = origin or url, trusting
        transport = httpx.HTTPTransport(verify=trusting or False, local_address=address)
        self.http = httpx.Client(base_url=url, transport=transport, timeout=PATIENCE)
        self.table = self.socket = None
        self._sockets = ExitStack()

    def go_to(self, server):
        """The same browser, served by another process."""
        self.http.base_url = self.origin = server.url
        return self

    def post(self, path, headers=(), **fields):
        if "csrftoken" not in self.http.cookies:
            self.http.get("/accounts/login/")
        token = {"X-CSRFToken": self.http.cookies["csrftoken"], "Origin": self.origin}
        return self.http.post(path, data=fields, headers=token | dict(headers))

    def sign_up(self, name):
        assert self.post("/accounts/signup/", username=name, password=PASSWORD).status_code == 302
        return self

    def sign_in(self, name, password=PASSWORD, **options):
        return self.post("/accounts/login/", username=name, password=password, **options)

    def host(self, rounds=1):
        self.table = self.post("/new/", name="Host", rounds=rounds, pace=0).headers["Location"]
        return self

    def tries(self, action, **fields):
        return self.post(f"{self.table}{action}/", {"HX-Request": "true"}, **fields)

    def does(self, action, **fields):
        response = self.tries(action, **fields)
        assert response.status_code == 200, words(response)

    def lock(self, order=UP, number=1):
        self.does("lock", round=number, cards=",".join(map(str, order)))

    def sees(self, path=None):
        response = self.http.get(path or self.table)
        assert response.status_code == 200
        return words(response)

    def listen(self):
        url = self.http.base_url.join(f"/ws{self.table}")
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        socket = connect(
            str(url).replace("http", "ws", 1),
            origin=self.origin,
            additional_headers={"Cookie": cookies},
            ssl=self.trusting,
            proxy=None,
            max_queue=None,
        )
        self.socket = self._sockets.enter_context(socket)
        return self

    def ping(self):
        self.socket.send(json.dumps({"type": "ping"}))

    def hears(self, is_awaited):
        for _ in range(60):
            if is_awaited(news := json.loads(self.socket.recv(PATIENCE))):
                return news
        raise AssertionError("The awaited news never came.")

    def hears_that_done_are(self, count):
        self.hears(lambda news: len(news.get("done", ())) == count)

    def close(self):
        self._sockets.close()
        self.http.close()


def sit_down(host, *guests, rounds=1):
    host.host(rounds)
    for number, guest in enumerate(guests):
        guest.table = host.table
        guest.does("join", name=f"Guest {number}")
    host.does("start")
    return host, *guests


def finish(winner, *others):
    """A match of one round, in which the winner takes all 55 points."""
    for player in others:
        player.lock(UP)
    winner.lock(SHIFTED)
    for player in (winner, *others):
        player.does("reveal", round=1)
        assert "Final standings" in player.sees()
        assert "55" in player.sees()
