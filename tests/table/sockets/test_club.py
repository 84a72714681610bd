"""A club's evening, as the sockets of a real server carry it."""

from contextlib import ExitStack

import httpx

from tests.clubs.group import Group
from tests.game import SHIFTED, UP, Game
from tests.table.sockets.wire import PLAINLY, TOKEN, Wire, hear


class ClubWire(Wire):
    def __init__(self, server, club, sockets):
        super().__init__(server, Game("", club.users), sockets)

    def request(self, name, path, **data):
        return httpx.request(
            "POST" if data else "GET",
            self.server.url + path,
            data=data,
            headers={**self.cookies(name), "X-CSRFToken": TOKEN},
            **PLAINLY,
        )


def pushed(socket, region, has="", lacks=None):
    """Waits for that region to say this, and fails if the page is told to fetch."""
    while True:
        markup = hear(socket)["regions"].get(region)
        if markup is not None and has in markup and not (lacks and lacks in markup):
            return markup


def test_pages_follow_arrivals_watchers_seats_and_the_deal(server):
    club = Group("Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo")
    game = club.sit("Hal", "Ida", "Jo")
    with ExitStack() as sockets:
        wire, path = ClubWire(server, club, sockets), f"/ws{club.url}"
        ann, ben = wire.listen("Ann", path), wire.listen("Ben", f"{path}?language=de")
        pushed(ben, "offer", "Platz nehmen")
        pushed(ann, "here", "Ben")

        wire.listen("Dee", f"/ws{game.url}?watch")  # a television that is signed in
        watcher = wire.listen("Cy", f"/ws{game.url}")
        assert "Dee" not in pushed(ann, "here", "Cy")

        for user, order in zip(game.users.values(), (SHIFTED, UP, UP), strict=True):
            wire.request(user.name, game.url + "lock/", round=1, cards=",".join(map(str, order)))
        pushed(ann, "offer", "Watch", lacks="Take a seat")

        for name in ("Dee", "Eli", "Fay", "Gus"):
            wire.request(name, club.url)
        pushed(ann, "offer", "Deal 2 tables")
        wire.request("Gus", club.url + "deal/", rounds=1)
        for socket in (ann, watcher):
            while hear(socket)["type"] != "fetch":
                pass
        assert wire.request("Cy", f"{game.url}?opened=1").headers["Location"] == (
            club.table_of("Cy").url
        )
    assert "Traceback" not in server.log.read_text()
