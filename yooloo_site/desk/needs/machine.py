"""The checks of the machine: backups, the disk, the database, Redis and overload."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import site_time
from yooloo_site.desk.models import Sighting
from yooloo_site.desk.needs.check import Check, Verdict
from yooloo_site.hosting import health
from yooloo_site.hosting.backups import status
from yooloo_site.hosting.patches import channel_layers

Trouble = Sighting.Trouble

SIGHTING_HOLDS = timedelta(seconds=45)  # three looks of the process that has the trouble
OVERLOAD_HOLDS = timedelta(days=1)  # so that the owner still finds it in the morning


def backup() -> Check:
    now, name = status.current(), "backup"
    if now.is_off:
        text = _("Switched off by YOOLOO_BACKUPS, so making them is up to you.")
        return Check(name, Verdict.NONE, _("Backup"), text)
    if now.failure:
        advice = _("Mend what this says, then back up again.")
        title = _("The backup has failed")
        found = Check(name, Verdict.BAD, title, advice, at=now.failed_at, quoted=now.failure)
    elif now.made_at:
        kept = ngettext("%(n)d kept", "%(n)d kept", now.kept) % {"n": now.kept}
        found = Check(name, Verdict.WELL, _("Backup"), at=now.made_at, facts=(_("checked"), kept))
    else:
        found = Check(
            name, Verdict.NONE, _("Backup"), _("None yet. The site makes one every night.")
        )
    return replace(
        found,
        action=_("Back up now"),
        route="desk_back_up",
        is_under_way=now.is_under_way,
        outcome=_("Backing up…") if now.is_under_way else "",
    )


def disk() -> Check:
    here = health.disk()
    free = (_("%(size)s free") % {"size": filesizeformat(here.free)},)
    if not (here.is_low or _is_recent(_last(Trouble.DISK), SIGHTING_HOLDS)):
        return Check(Trouble.DISK, Verdict.WELL, _("Disk"), facts=free)
    advice = _(
        "Once it is full, no move can be saved. Delete something on the server, or give it a "
        "larger disk."
    )
    title = _("The disk is nearly full")
    return Check(Trouble.DISK, Verdict.BAD, title, advice, facts=free if here.is_low else ())


def database() -> Check | None:
    """Only if it is at fault. Nobody can be told then, since no message can be stored."""
    if fault := health.database():
        return Check("database", Verdict.BAD, _("Nothing can be saved"), quoted=fault.advice)
    return None


def redis() -> Check:
    if not settings.REDIS_URL:
        return Check(Trouble.REDIS, Verdict.NONE, "Redis", is_shown=False)
    if not (channel_layers.is_cut_off() or _is_recent(_last(Trouble.REDIS), SIGHTING_HOLDS)):
        return Check(Trouble.REDIS, Verdict.WELL, "Redis", _("Connected."))
    advice = _("Matches go on, but moves show seconds late. Start Redis, or correct REDIS_URL.")
    return Check(Trouble.REDIS, Verdict.BAD, _("Redis cannot be reached"), advice)


def overload() -> Check:
    at = _last(Trouble.OVERLOAD)
    if not _is_recent(at, OVERLOAD_HOLDS):
        return Check(Trouble.OVERLOAD, Verdict.WELL, _("Load"), _("The server keeps up."))
    advice = _(
        "Players were asked to wait, and lost nothing. If it happens again, stop other programs "
        "on the server, or get a faster one."
    )
    return Check(Trouble.OVERLOAD, Verdict.BAD, _("The server could not keep up"), advice, at=at)


def note(trouble: Trouble) -> None:
    Sighting.objects.update_or_create(trouble=trouble, defaults={"at": site_time.now()})


def _last(trouble: Trouble) -> datetime | None:
    return Sighting.objects.filter(trouble=trouble).values_list("at", flat=True).first()


def _is_recent(at: datetime | None, holds: timedelta) -> bool:
    return at is not None and site_time.now() - at < holds
