"""What the site stores about people, and for how long: the list in the privacy notice.

It is worked out for each reader from the settings and the code's own durations, so it stays true
through upgrades. A test fails on a model that no entry names.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import guests, limits
from accounts.models import FormerName, SentForm
from games.open_tables import walk_outs
from games.reports.models import Decision, Report
from games.table.sweeper import KEEP_UNUSED
from yooloo_site.hosting.backups import status


@dataclass(frozen=True)
class Entry:
    title: str
    what: str
    how_long: str
    models: str = ""  # the labels of those that hold it


def entries() -> list[Entry]:
    return [*_about_you(), *_about_play(), *_messages(), *_running_the_site(), *_backups()]


def _about_you() -> list[Entry]:
    return [
        Entry(
            _("Your account"),
            _(
                "Your name, face, language and settings, whom you mute or refuse, and when you "
                "first came and last signed in. Of a member also a hash of the password and of "
                "any recovery code, and a mail address if you give one."
            ),
            _(
                "Until you delete the account. A guest who has no match and no club is deleted "
                "%(time)s after last signing in."
            )
            % _time(KEEP_UNUSED),
            "accounts.User accounts.Code accounts.AccountJob",
        ),
        Entry(
            _("Former names"),
            _("Usernames that you have changed, so that the owner can find a stolen account."),
            _("%(time)s, or until you delete the account.") % _time(FormerName.KEPT_FOR),
            "accounts.FormerName",
        ),
        Entry(
            _("Your devices"),
            _("For each browser in which you are signed in: its kind, and when it was last here."),
            _("Until you sign it out, or %(time)s after its last visit.")
            % _time(timedelta(seconds=settings.SESSION_COOKIE_AGE)),
            "accounts.Device sessions.Session",
        ),
        Entry(
            _("Cookies"),
            _(
                "They keep you signed in, protect forms, and hold your language, time zone and "
                "switches. Your browser also keeps moves and text that are not yet sent. If a "
                "guest signs in, the site notes which account their cookie now belongs to. "
                "Nothing tracks you, and no page loads anything from another site."
            ),
            _("%(time)s after they were last set.") % _time(guests.COOKIE_AGE),
            "accounts.FormerGuest",
        ),
    ]


def _about_play() -> list[Entry]:
    return [
        Entry(
            _("Matches"),
            _(
                "Who played or watched by name, when, every card, and the results. Anyone who has "
                "a match’s link can see it, and a member’s profile is public."
            ),
            _(
                "For good, since they are the other players’ too. Once you delete your account, "
                "they say “Former player”. A match that was given up before its first round is "
                "deleted after %(time)s."
            )
            % _time(KEEP_UNUSED),
            "games.Match games.Seat games.Participation games.Round games.Hand games.PlayedCard "
            "games.BenchPlace",
        ),
        Entry(
            _("How you play"),
            _(
                "Your rating, your daily tables, the figures of your reviews, and what your "
                "double has learned from your matches."
            ),
            _("Until you delete your account."),
            "games.Rating games.Script daily.Attempt review.Analysis",
        ),
        Entry(
            _("Table talk"),
            _("The lines that you write at a table, and when. Reactions are not stored."),
            _("As long as the match, or until you delete your account."),
            "games.ChatMessage",
        ),
        Entry(
            _("Reports, and what comes of them"),
            _(
                "Who reported whom and when, the name, and a copy of a reported line with those "
                "around it. Only the owner reads that, and the reported never learn who it was. "
                "Also what the owner decided, and a name that was reset."
            ),
            _(
                "A report %(report)s. A decision %(decision)s, or while a suspension lasts. A "
                "reset name as long as the account. Deleting your account removes your name and "
                "your lines from all of it, except that your lines stay in an open report about "
                "you."
            )
            % {
                "report": _time(Report.KEPT_FOR)["time"],
                "decision": _time(Decision.KEPT_FOR)["time"],
            },
            "reports.Report reports.Quote reports.Decision accounts.ResetName",
        ),
        Entry(
            _("Invitations"),
            _("Who invited whom, who asked for a seat, the answers, and who was sent away."),
            _("%(time)s after the match has ended.") % _time(KEEP_UNUSED),
            "games.Invitation games.SeatRequest games.Ban",
        ),
        Entry(
            _("Clubs and leagues"),
            _(
                "When you joined and were last there, your results and records, and what "
                "organisers have decided."
            ),
            _("Until the club is deleted. Once you delete your account, it says “Former player”."),
            "clubs.Club clubs.Member clubs.Entry clubs.Result clubs.Standing clubs.Moment "
            "clubs.Ruling clubs.League clubs.Player clubs.Matchday clubs.Fixture",
        ),
        Entry(
            _("Walking out"),
            _("That you have left a match with strangers before its end."),
            _("%(time)s, and at least until that match has ended.")
            % _time(walk_outs.REMEMBERED_FOR),
            "open_tables.WalkOut",
        ),
    ]


def _messages() -> list[Entry]:
    how_long = _(
        "The text until it is sent or given up. To whom it went and on what occasion, %(time)s."
    ) % _time(KEEP_UNUSED)
    pushes = Entry(
        _("Notifications"),
        _(
            "If you turn them on: your browser’s address at its push service, which Apple, "
            "Google, Microsoft or Mozilla runs. That service learns when you get one, but cannot "
            "read it."
        ),
        _("The address until you turn them off or sign out.") + " " + how_long,
        "accounts.OutgoingMessage",
    )
    if not settings.SENDS_MAIL:
        return [pushes]
    what = _("Mail to you, with your address. It passes through the mail server %(host)s.")
    return [Entry(_("Mail"), what % {"host": settings.EMAIL_HOST}, how_long), pushes]


def _running_the_site() -> list[Entry]:
    windows = [each.window for each in vars(limits).values() if isinstance(each, limits.RateLimit)]
    return [
        Entry(
            _("Your IP address"),
            _(
                "The site keeps no log of visits. Against abuse, it counts some actions under a "
                "keyed hash of your IP address, mail address or account."
            ),
            _("%(time)s at most.") % _time(max(windows)),
            "accounts.RateLimitCount",
        ),
        Entry(
            _("Forms"),
            _("The answer to a form, encrypted, so that sending it twice does no harm."),
            "{time}.".format(**_time(SentForm.KEPT_FOR)),
            "accounts.SentForm",
        ),
        Entry(
            _("What the owner changes"),
            _("Which account or match the site’s owner has changed, and when."),
            _("For good. Once you delete your account, it says “Former player”."),
            "admin.LogEntry",
        ),
    ]


def _backups() -> list[Entry]:
    if not (days := status.days_kept()):
        return []
    how_long = _("What is deleted lives on in them for %(time)s, and longer only if new ones fail.")
    what = _("Every day the site makes a copy of all this, for its owner.")
    return [Entry(_("Backups"), what, how_long % _time(timedelta(days=days)))]


def _time(span: timedelta) -> dict[str, str]:
    hours = span // timedelta(hours=1)
    if hours > 24:
        return {"time": ngettext("%(n)d day", "%(n)d days", span.days) % {"n": span.days}}
    return {"time": ngettext("%(n)d hour", "%(n)d hours", hours) % {"n": hours}}
