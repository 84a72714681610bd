"""Times in the zone that the reader's browser has named, or else in UTC for dates.js to rewrite."""

from datetime import datetime, timedelta

from django import template
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from accounts import zones
from games import site_time

register = template.Library()


@register.filter
def day(time: datetime, zone: str) -> SafeString:
    place = zones.named(zone)
    days_ago = (site_time.now().astimezone(place).date() - time.astimezone(place).date()).days
    word = {0: _("Today"), 1: _("Yesterday")}.get(days_ago, "")
    return _time(time, zone, "day", _("j M Y"), word)


@register.filter
def moment(time: datetime, zone: str) -> SafeString:
    """By its weekday, unless that could be mistaken for this week's."""
    if time - site_time.now() > timedelta(days=6):
        return date_and_time(time, zone)
    return _time(time, zone, "moment", "D H:i")


@register.filter
def date_and_time(time: datetime, zone: str) -> SafeString:
    """A time within the year."""
    return _time(time, zone, "date_and_time", _("D j M, H:i"))


def _time(time: datetime, zone: str, style: str, pattern: str, word: str = "") -> SafeString:
    time = time.astimezone(zones.named(zone))
    stamp, text = time.isoformat(timespec="seconds"), word or date_format(time, pattern)
    markup = render_to_string("parts/time.html", {"stamp": stamp, "style": style, "text": text})
    return mark_safe(markup.strip())
