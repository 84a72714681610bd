"""Coming and going during a match, and the host's say in it."""

from django.http import HttpRequest
from django.urls import reverse

from accounts.guests import current_user, user_or_new_guest
from accounts.models import User
from games.actions import hosting, leaving
from games.actions.refusals import require_playing
from games.forms import AnswerForm, NameForm, SeatForm
from games.views.protocol import Answer, action, go_to, open_action, open_table, read, valid


@action
def leave(request: HttpRequest, code: str, user: User) -> Answer:
    old = leaving.leave(code, user).table.match.rematch_of
    # Declining a revenge from the standings leaves you at the standings.
    stays = old and request.POST.get("from") == old.code
    return go_to(request, old.get_absolute_url() if old and stays else reverse("home"))


@action
def remove(request: HttpRequest, code: str, user: User) -> Answer:
    return leaving.remove(code, user, read(SeatForm, request)["seat"])


@action
def hand_to_bot(request: HttpRequest, code: str, user: User) -> Answer:
    return hosting.hand_to_bot(code, user, read(SeatForm, request)["seat"])


@action
def pause(request: HttpRequest, code: str, user: User) -> Answer:
    return hosting.pause(code, user)


@action
def resume(request: HttpRequest, code: str, user: User) -> Answer:
    return hosting.resume(code, user)


@open_action
def ask(request: HttpRequest, code: str) -> Answer:
    table = open_table(request, code)
    require_playing(table)  # before a guest is made for nothing
    form = valid(NameForm(request.POST, user=current_user(request)))
    user = user_or_new_guest(request, form.cleaned_data.get("name", ""), table.faces)
    hosting.ask_for_seat(code, user)
    return go_to(request, table.match.get_absolute_url())


@action
def answer(request: HttpRequest, code: str, user: User) -> Answer:
    data = read(AnswerForm, request)
    return hosting.answer(code, user, data["seat"], grant=data["grant"])
