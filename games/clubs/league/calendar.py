"""A club's matchdays as an iCalendar feed. It holds no person's name, and not the club's code."""

import re

from django.core import signing
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts import site_words
from games import site_time
from games.clubs.league.projections import dates_of
from games.clubs.models import Club

LEAGUES = 2  # the latest


def token_of(club: Club) -> str:
    """It follows from the club's link, and so is replaced with it."""
    return _token(club, club.code)


def _token(club: Club, code: str) -> str:
    return signing.Signer(salt=f"calendar{code}", sep=".").sign(str(club.pk))


def club_of(token: str) -> Club | None:
    pk = re.match(r"[0-9]{1,18}(?=\.)", token)
    club = Club.objects.filter(pk=pk[0]).first() if pk else None
    valid = (_token(club, code) for code in club.codes_for_insiders()) if club else ()
    return club if any(constant_time_compare(token, each) for each in valid) else None


def feed(club: Club, site: str) -> bytes:
    from icalendar import Calendar, Event  # late, since most processes never need it

    calendar = Calendar()
    calendar.add("prodid", "-//YooLoo//League//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", site_words.with_own_name(club.name))
    for league in club.leagues.order_by("-pk")[:LEAGUES]:
        for matchday, dates in dates_of(league, list(league.matchdays.all())).items():
            event, names = Event(), {"league": league.title, "number": matchday.number}
            event.add("uid", salted_hmac("matchday", str(matchday.pk)).hexdigest())
            event.add("dtstamp", site_time.now())
            event.add("dtstart", dates.start)
            event.add("dtend", dates.end)
            event.add("summary", _("%(league)s: matchday %(number)d") % names)
            event.add("transp", "TRANSPARENT")  # it keeps nobody busy for days
            event.add("url", site)
            calendar.add_component(event)
    return bytes(calendar.to_ical())
