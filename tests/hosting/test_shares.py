"""One visitor cannot take the process for themselves."""

import asyncio
import threading

import pytest

from yooloo_site.hosting.workers import lanes, shares
from yooloo_site.hosting.workers.queues import Lane, Priority


class Site:
    """Its clocks move only when told to, and each request says what it costs."""

    def __init__(self, monkeypatch):
        self.now, self.cpu, self.rests = 0, 0, []
        self.shares = shares.Shares(lambda: self.now)
        monkeypatch.setattr(shares.time, "thread_time", lambda: self.cpu)
        monkeypatch.setattr(shares.asyncio, "sleep", self.rest)
        monkeypatch.setattr(lanes, "MAIN", Lane("main", threads=1, most_waiting=20))
        monkeypatch.setattr(lanes, "BEHIND", Lane("behind", threads=1, most_waiting=20))

    async def rest(self, seconds):
        self.rests += [round(seconds, 3)] if seconds > 0 else []

    async def ask(self, visitor, costs):
        """The lane that answered."""

        def work():
            self.cpu += costs
            return threading.current_thread().name.split("_")[0]

        return await self.shares.run(visitor, work, lanes.MAIN, Priority.MOVE)


@pytest.fixture
def site(monkeypatch):
    return Site(monkeypatch)


def test_someone_who_plays_as_fast_as_a_person_can_is_never_held_back(site):
    async def story():
        for _second in range(100):
            site.now += 1
            assert await site.ask("Ann", costs=0.2) == "main"

    asyncio.run(story())


def test_whoever_takes_more_waits_behind_the_others_until_they_ease_off(site):
    async def story():
        assert await site.ask("Eve", costs=0.6) == "main"
        for _second in range(30):
            site.now += 1
            assert await site.ask("Eve", costs=0.1) == "behind"
            assert await site.ask("Ann", costs=0.1) == "main"
        site.now += 21
        assert await site.ask("Eve", costs=0.1) == "main"

    asyncio.run(story())


def test_requests_that_were_sent_at_once_go_behind_when_the_share_is_spent(site):
    async def story():
        return await asyncio.gather(*(site.ask("Eve", costs=0.3) for _ in range(4)))

    assert asyncio.run(story()) == ["main", "main", "behind", "behind"]


def test_those_behind_get_a_quarter_of_the_time_and_all_of_it_on_an_empty_site(site):
    async def story():
        for costs in (0.6, 0.1, 0.1):
            await site.ask("Eve", costs)
        assert site.rests == []
        await site.ask("Ann", costs=0.01)
        await site.ask("Eve", costs=0.1)
        assert site.rests == [0.3]

    asyncio.run(story())


def test_people_at_one_address_are_told_apart_by_their_browsers():
    def visitor(cookies):
        return shares.visitor_of({"REMOTE_ADDR": "192.0.2.1", "HTTP_COOKIE": cookies})

    assert visitor("sessionid-ab-8000=a; zone=UTC") == visitor("csrftoken=x; sessionid-ab-8000=a")
    assert len({*map(visitor, ["", "csrftoken=x", "csrftoken=y", "csrftoken=x; sessionid=a"])}) == 4
