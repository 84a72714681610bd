"""A league, from its start to its champion."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.clubs.actions import members
from games.clubs.league import actions, timekeeping
from tests.browser.screens import company
from tests.clubs.group import game_at


def league_screens(person, stranger, seats):
    me, *others = company(seats).values()
    others += [User.objects.create_guest(f"Friend {n}") for n in range(seats - 3)]
    club = members.create(me, "Freitagsrunde")
    person.sign_in(me)
    for user in others:
        members.join(club, user)
    url, now = club.get_absolute_url(), timezone.now()
    yield "new-league", person.open(url + "league/new/")
    settings = {"name": "Winterliga im Hinterzimmer WWW", "length": 5, "rounds": 1, "table_size": 3}
    rhythm = {"every": 7, "next_on": now.date(), "hour": now.hour, "zone": "UTC"}
    league = actions.start(club, me, [me.pk, *(each.pk for each in others)], **settings, **rhythm)

    def play_matchday(winner):
        for code in club.matches.filter(ended_at=None).values_list("match__code", flat=True):
            game = game_at(code)
            game.play_out(winner=list(game.users)[winner])
        league.next_on -= timedelta(days=7)
        league.save(update_fields=["next_on"])
        timekeeping.advance(league)
        league.refresh_from_db()

    for winner in (0, 2, 2):
        play_matchday(winner)
    me.refuses.add(others[0])
    for is_in in (False, True):
        actions.enter(club, me, others[1].pk, is_in=is_in)
    yield "league", person.open(url + "league/")
    yield "club-with-league", person.open(url)
    yield "tv-league", stranger.open(url + "tv/")
    own = me.seats.get(match__in=club.matches.filter(ended_at=None).values("match"))
    yield "league-sort", person.open(own.match.get_absolute_url())
    yield "matchday", person.open(url + "league/matchdays/?matchday=3")
    for winner in (1, 0):
        play_matchday(winner)
    yield "league-champion", person.open(url + "league/")
