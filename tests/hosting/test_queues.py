"""Who waits for whom, with a site that answers only when the test says so."""

import asyncio
import threading

import pytest
from django.urls import get_resolver

from games.table.live import presence
from yooloo_site.hosting.workers import handshakes, http, lanes, refusals, shares
from yooloo_site.hosting.workers.queues import LONG_QUEUE, Gate, Lane

TABLE = "/m/KM47TX/"


class Site:
    def __init__(self):
        self.served, self.go_on = [], threading.Event()

    def __call__(self, environ, start_response):
        self.served.append(environ["PATH_INFO"])
        if environ["PATH_INFO"] == "/rules/":
            assert self.go_on.wait(30)
        start_response("200 OK", [])
        return [b"answer"]


class Visit:
    def __init__(self, site, path, method="GET", **headers):
        self.said, self.heard = asyncio.Queue(), []
        self.said.put_nowait({"type": "http.request"})
        named = [(k.replace("_", "-").encode(), v.encode()) for k, v in headers.items()]
        scope = {"method": method, "path": path, "headers": named}
        scope |= {"query_string": b"", "http_version": "1.1"}
        self.done = asyncio.create_task(http.serve(site, scope, self.said.get, self.hear))

    async def hear(self, message):
        self.heard.append(message)

    async def answer(self):
        await self.done
        head, body = self.heard
        return head["status"], dict(head["headers"]), body["body"].decode()


async def settle():
    """Lets every task run as far as it can. No time passes."""
    for _ in range(20):
        await asyncio.sleep(0)


@pytest.fixture
def with_the_thread_taken(monkeypatch):
    """Runs a story in which the one thread is busy, and two more of each kind may wait."""

    def run(story):
        async def main():
            monkeypatch.setattr(lanes, "MAIN", Lane("test", threads=1, most_waiting=2))
            site = Site()
            first = Visit(site, "/rules/")
            await settle()
            try:
                await story(site)
            finally:
                site.go_on.set()
                await first.done
                await lanes.MAIN.lull(30)

        asyncio.run(main())

    return run


def test_a_move_goes_ahead_of_a_fetch_and_a_fetch_ahead_of_a_page(with_the_thread_taken):
    async def story(site):
        visits = [Visit(site, "/"), Visit(site, "/new/"), Visit(site, TABLE, hx_request="true")]
        visits.append(Visit(site, TABLE + "lock/", "POST"))
        await settle()
        site.go_on.set()
        assert [(await visit.answer())[0] for visit in visits] == [200] * 4
        assert site.served[1:] == [TABLE + "lock/", TABLE, "/", "/new/"]

    with_the_thread_taken(story)


def test_reviews_queue_one_at_a_time_and_behind_every_move(with_the_thread_taken, monkeypatch):
    async def story(site):
        monkeypatch.setattr(lanes, "REVIEWS", Gate(width=1, most_waiting=5))
        review, attempt = TABLE + "review/", TABLE + "review/1/"
        visits = [Visit(site, review) for _ in range(3)] + [Visit(site, attempt, hx_request="true")]
        visits += [Visit(site, TABLE, hx_request="true"), Visit(site, TABLE + "lock/", "POST")]
        await settle()
        site.go_on.set()
        assert [(await visit.answer())[0] for visit in visits] == [200] * 6
        assert site.served[1:] == [TABLE + "lock/", TABLE, review, attempt, review, review]

    with_the_thread_taken(story)


def test_past_the_bound_a_page_is_told_at_once_to_come_back(with_the_thread_taken):
    async def story(site):
        _waiting = [Visit(site, "/"), Visit(site, "/")]
        status, headers, page = await Visit(site, "/", accept_language="de").answer()
        assert (status, headers[b"Refresh"]) == (503, headers[b"Retry-After"])
        assert "Diese Seite versucht es von selbst noch einmal." in page

    with_the_thread_taken(story)


def test_a_refusal_counts_as_overload_unless_the_visitor_was_over_their_share(
    with_the_thread_taken, monkeypatch
):
    monkeypatch.setattr(shares, "SHARES", shares.Shares(clock=lambda: 0))
    monkeypatch.setattr(lanes, "BEHIND", Lane("test", threads=1, most_waiting=0))
    monkeypatch.setattr(refusals, "TALLY", refusals.Tally())

    async def story(site):
        shares.SHARES.use_of("greedy").add(seconds=1)
        _waiting = [
            Visit(site, "/"),
            Visit(site, "/"),
            Visit(site, "/rules/", cookie="sessionid=greedy"),
        ]
        for visitor in ("greedy", "modest"):
            assert (await Visit(site, "/", cookie=f"sessionid={visitor}").answer())[0] == 503
            assert refusals.TALLY.count == (visitor == "modest")

    with_the_thread_taken(story)


@pytest.mark.parametrize(("sockets_waiting", "statuses"), [(9, [200, 200]), (10, [503, 200])])
def test_a_page_that_waits_for_its_socket_gets_news_unless_the_line_is_long(
    monkeypatch, sockets_waiting, statuses
):
    async def main():
        site = Site()
        in_line = Visit(site, TABLE, hx_request="true", x_in_line="true")
        without_sockets = Visit(site, TABLE, hx_request="true")
        assert [(await visit.answer())[0] for visit in (in_line, without_sockets)] == statuses
        assert len(site.served) == statuses.count(200)

    monkeypatch.setattr(lanes, "MAIN", Lane("test", threads=1, most_waiting=2))
    monkeypatch.setattr(presence, "in_line", sockets_waiting)
    asyncio.run(main())


def test_a_request_whose_client_has_gone_is_never_run(with_the_thread_taken):
    async def story(site):
        gone, staying = Visit(site, "/new/"), Visit(site, "/")
        await settle()
        gone.said.put_nowait({"type": "http.disconnect"})
        await settle()
        site.go_on.set()
        await asyncio.gather(gone.done, staying.done)
        assert (site.served[1:], gone.heard) == (["/"], [])

    with_the_thread_taken(story)


def test_a_move_that_waits_too_long_is_refused_and_not_made_later(
    with_the_thread_taken, monkeypatch
):
    async def story(site):
        monkeypatch.setattr(http, "PATIENCE", 0)
        move = Visit(site, TABLE + "lock/", "POST", hx_request="true")
        status, headers, text = await move.answer()
        assert (status, b"Refresh" in headers, "Nothing is lost" in text) == (503, False, True)
        site.go_on.set()
        await lanes.MAIN.lull(30)
        assert site.served == ["/rules/"]

    with_the_thread_taken(story)


@pytest.mark.parametrize(
    ("path", "method"),
    [
        ("/healthz", "GET"),
        ("/static/site.css", "GET"),
        ("/accounts/login/", "POST"),
        ("/history.csv", "GET"),
        ("/daily/2030-01-16/", "GET"),
    ],
)
def test_what_has_a_lane_of_its_own_waits_for_no_page(with_the_thread_taken, path, method):
    async def story(site):
        assert (await Visit(site, path, method).answer())[0] == 200

    with_the_thread_taken(story)


def test_every_route_that_has_a_lane_of_its_own_exists():
    def names(resolver, prefix=""):
        return {prefix + name for name in resolver.reverse_dict if isinstance(name, str)}

    site = get_resolver()
    known = names(site) | names(site.namespace_dict["admin"][1], "admin:")
    named = lanes.PASSWORD_FORMS | lanes.DOWNLOADS | lanes.PUZZLES | lanes.UNHURRIED
    assert (named | lanes.ANALYSES) - known == set()


def test_a_long_queue_serves_its_newest_and_forgets_those_who_gave_up():
    async def main():
        gate, served = Gate(width=1, most_waiting=LONG_QUEUE + 2), []

        async def wait(number):
            async with gate.turn():
                served.append(number)

        async with gate.turn():
            calls = [asyncio.create_task(wait(number)) for number in range(LONG_QUEUE + 2)]
            await settle()
            calls.pop(0).cancel()
            await settle()
            calls.append(asyncio.create_task(wait(99)))
            await settle()
        await asyncio.gather(*calls)
        assert served == [99, LONG_QUEUE + 1, *range(1, LONG_QUEUE + 1)]

    asyncio.run(main())


def test_sockets_are_opened_a_few_at_a_time_and_not_for_those_who_have_gone(monkeypatch):
    async def main():
        monkeypatch.setattr(handshakes, "HANDSHAKES", Gate(width=1, most_waiting=2))
        go_on, begun, answers = asyncio.Event(), [], {}
        lines = {name: asyncio.Queue() for name in ("first", "gone", "second", "too many")}

        async def sockets(scope, receive, send):
            assert await receive() == {"type": "websocket.connect"}
            begun.append(scope["name"])
            await go_on.wait()
            await send({"type": "websocket.accept"})
            await receive()

        async def call(name):
            async def send(message):
                answers[name] = message["type"]

            lines[name].put_nowait({"type": "websocket.connect"})
            await handshakes.admit(sockets, {"name": name}, lines[name].get, send)

        _calls = [asyncio.create_task(call(name)) for name in lines]
        await settle()
        assert (begun, answers) == (["first"], {"too many": "websocket.close"})
        assert presence.in_line == 2
        lines["gone"].put_nowait({"type": "websocket.disconnect"})
        await settle()
        go_on.set()
        await settle()
        assert (begun, presence.in_line) == (["first", "second"], 0)

    asyncio.run(main())
