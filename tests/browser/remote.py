"""People whose screens nobody looks at, and who therefore need no browser."""

from urllib.parse import urljoin

import httpx

from games.rules import MOST_TRICKS

TOKEN = "x" * 32


class Remote:
    """They send real requests, so open pages hear of their moves, as they do not of a `Game`'s.

    `place` is a `Game`, whose people go by their colours, or a club's `Group`.
    """

    def __init__(self, server, place):
        self.server, self.place = server, place

    def open(self, who):
        self._request(who, "GET", "")

    def post(self, who, action, /, **fields):
        """An action that starts with a slash is the site's, and any other the place's."""
        self._request(who, "POST", f"{action}/", fields)

    def lock(self, **orders):
        for colour, order in orders.items():
            self._move(colour, "lock", cards=",".join(map(str, order)))

    def pick(self, **cards):
        showdown = self.place.stored.latest.showdown
        for colour, card in cards.items():
            self._move(colour, "lock", showdown=showdown, cards=card)

    def reveal(self, *colours, up_to=MOST_TRICKS):
        for colour in colours:
            self._move(colour, "cursor", up_to=up_to)

    def _move(self, colour, action, **fields):
        self.post(colour, action, round=self.place.seat(colour).round_number, **fields)

    def _request(self, who, method, path, fields=None):
        session = self.place.client(who).cookies["sessionid"].value
        response = httpx.request(
            method,
            urljoin(self.server.url + self.place.url, path),
            data=fields,
            headers={"Cookie": f"sessionid={session}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN},
            timeout=30,
            trust_env=False,
            verify=False,  # it is plain HTTP, and loading certificates costs more than a move
        )
        assert not response.is_error, response.text
