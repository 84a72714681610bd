"""What reporters and the owner do, through their pages."""

import json

from games.models import ChatMessage
from games.reports.models import Decision, Report
from tests.game import text_of, words


def say(game, colour, text, **data):
    assert game.post(colour, "say", text=text, **data).status_code == 204
    return ChatMessage.objects.latest("pk")


def report_line(game, colour, line):
    return words(game.post(colour, "report-line", line=line.pk))


def report_name(game, colour, other):
    return words(game.post(colour, "report-name", person=game.users[other].pk))


def case(owner, person):
    return words(owner.get(f"/desk/reports/{person.pk}/"))


def decide(owner, person, action, **data):
    """Returns the words of the page that it leads to."""
    seen = max(Report.objects.values_list("pk", flat=True), default=0)
    path = f"/desk/reports/{person.pk}/{action}/"
    page = words(owner.post(path, {"seen": seen, **data}, follow=True))
    person.refresh_from_db()
    return page


def remove(owner, line):
    return words(owner.post(f"/desk/reports/lines/{line.pk}/remove/", follow=True))


def undo(owner, decision=None):
    decision = decision or Decision.objects.latest("pk")
    return words(owner.post(f"/desk/reports/log/{decision.pk}/undo/", follow=True))


def download(client):
    return json.loads(text_of(client.get("/accounts/data.json")))
