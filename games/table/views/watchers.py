"""Someone without a seat asks for one, or sits on the bench."""

from django.http import HttpRequest

from accounts.guests import current_user, user_or_new_guest
from accounts.models import User
from games.table.actions import bench, latecomers
from games.table.actions.refusals import Refused, require_playing
from games.table.forms.seats import AnswerForm, NameForm, PersonForm, SeatForm, SwitchForm
from games.table.records import Table, asking
from games.table.views.decorators import Answer, action, go_to, open_action, open_table, read, valid


@open_action
def ask(request: HttpRequest, code: str) -> Answer:
    table = open_table(request, code)
    require_playing(table)  # before a guest is made for nothing
    latecomers.ask_for_seat(code, _named(request, table))
    return go_to(request, table.match.get_absolute_url())


@open_action
def claim(request: HttpRequest, code: str) -> Answer:
    """A new guest is made, with the name and face of the one who has lost their browser."""
    table, seat_id = open_table(request, code), read(SeatForm, request)["seat"]
    lost = next((seat.user for seat in asking.seats_to_claim(table) if seat.pk == seat_id), None)
    if lost is None:
        raise Refused(latecomers.NOT_TO_BE_CLAIMED)
    user = current_user(request)
    if user is None:
        user = user_or_new_guest(request, lost.nickname)
        user.face = lost.face
        user.save(update_fields=["face"])
    latecomers.claim_seat(code, user, seat_id)
    return go_to(request, table.match.get_absolute_url())


@action
def answer(request: HttpRequest, code: str, user: User) -> Answer:
    data = read(AnswerForm, request)
    return latecomers.answer(code, user, data["seat"], grant=data["grant"])


@open_action
def sit_on_the_bench(request: HttpRequest, code: str) -> Answer:
    table = open_table(request, code)
    bench.sit_down(code, _named(request, table), is_next=read(SwitchForm, request)["on"])
    return go_to(request, table.match.get_absolute_url())


@action
def send_away(request: HttpRequest, code: str, user: User) -> Answer:
    return bench.send_away(code, user, read(PersonForm, request)["person"])


def _named(request: HttpRequest, table: Table) -> User:
    form = valid(NameForm(request.POST, user=current_user(request)))
    return user_or_new_guest(request, form.cleaned_data.get("name", ""), table.faces)
