from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.reports.models import Report
from yooloo_site.desk.needs.check import Check, Verdict


def check() -> Check | None:
    """Only while some wait. It raises no alarm, since `games.reports` tells the owner itself."""
    waiting = Report.objects.open().count()
    if not waiting:
        return None
    title = ngettext("%(n)s report is waiting", "%(n)s reports are waiting", waiting)
    return Check(
        "reports", Verdict.BAD, title % {"n": waiting}, action=_("Reports"), page="desk_reports"
    )
