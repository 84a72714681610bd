"""A club and the daily table."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.clubs.actions import evenings, members, merging, scores
from games.clubs.tv.featuring import PODIUM_ON_TV
from games.daily import actions as daily
from games.daily.making import day_of
from games.models import Pace, Seat
from games.table.actions import (
    lobby,
)
from tests.browser.screens import COLOURS, company
from tests.game import Game


def club_screens(person, stranger, seats):
    """A club that is empty, and then full or small."""
    users, heads = company(6), 30 if seats == 6 else 3
    me = users["white"]
    person.sign_in(me)
    yield "no-clubs", person.open("/clubs/")
    yield "new-club", stranger.open("/clubs/new/")
    club = members.create(me, "Die Freitagsrunde im Hinterzimmer " + "W" * 5)
    url = club.get_absolute_url()
    yield "empty-club", person.open(url)
    yield "tv-empty-club", stranger.open(url + "tv/")
    yield "club-door", stranger.open(url)
    crowd = [*users.values(), *(User.objects.create_guest(f"Friend {n}") for n in range(24))][
        :heads
    ]
    for user in crowd[1:]:
        members.join(club, user)
    for number, start in enumerate([0, *range(0, heads, 3)]):
        seated = dict(zip(COLOURS, crowd[start : start + 3], strict=False))
        game = Game(evenings.start(club, seated["white"]).code, seated)
        for colour in ("blue", "yellow"):
            game.do(lobby.join, colour, colour)
        game.do(lobby.change_settings, "white", 1, Pace.LIVE_90, False)
        game.do(lobby.start, "white")
        game.play_out(winner=COLOURS[number % 3])
        if not number:
            scores.end_season(club, me, 1)
            yield "club-standings", person.open(game.url)
    Seat.objects.update(seen_at=None)
    # Or a ping from the page that is still at the standings would put its podium on the TV.
    club.matches.update(ended_at=F("ended_at") - PODIUM_ON_TV)
    club.members.update(seen_at=timezone.now() + timedelta(hours=1))
    yield "tv-club", stranger.open(url + "tv/")
    evenings.start(club, crowd[1])
    yield "club", person.open(url)
    scores.strike(club, me, game.code, is_struck=True)
    members.join(club, lost := User.objects.create_guest("Ben"))
    merging.make_one(club, me, lost.pk, crowd[2].pk)
    members.appoint(club, me, crowd[1].pk)
    yield "club-results", person.open(url + "results/")
    yield "club-members", person.open(url + "members/")
    yield "clubs", person.open("/clubs/")

    yield "daily", person.open("/daily/")
    game = Game(daily.deal(me, day_of(timezone.localdate()), counts=True).code, {"white": me})
    yield "daily-sort", person.open(game.url)
    game.play_out()
    yield "daily-standings", person.open(game.url)
    yield "daily-score", person.open("/daily/")
    yield "daily-ahead", person.open("/daily/9999-01-01/")
    yield "players-found", person.open(f"/players/?q={me.name[:1]}")
    yield "challenge", person.open(f"/challenge/?rival={User.objects.members().last().pk}")
