"""The front door: the inbox, a code to type, and the rules."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.guests import current_user
from games import codes
from games.forms import CodeForm
from games.lookup import find_table
from games.models import Colour, Level, Match
from games.projections import examples
from games.projections.examples import HAND
from games.projections.inbox import Entry, inbox
from games.projections.tricks import ShownTrick
from games.rules import CARDS, Order
from games.screen import Screen
from games.views.lobby import remembered_level
from games.views.table_screen import is_htmx


@dataclass(frozen=True)
class Home(Screen):
    template = "games/home.html"
    inbox: dict[str, list[Entry]]
    form: CodeForm
    level: str
    colour: str
    colours: tuple[Colour, ...] = tuple(Colour)
    levels: tuple[Level, ...] = tuple(Level)


@dataclass(frozen=True)
class Rules(Screen):
    template = "games/rules.html"
    examples: list[ShownTrick]
    tried: ShownTrick
    cards: Order = CARDS
    sample: Order = HAND


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        code = form.cleaned_data["code"]
        if not codes.could_be(code):
            form.add_error("code", _("A code has six letters and digits, like KM4-7TX."))
        else:
            try:
                return redirect(find_table(code, user, limits.address(request)).match)
            except Match.DoesNotExist:
                form.add_error("code", _("No match has that code. Check it with the host."))
    colour = user.favourite_colour if user and user.favourite_colour else Colour.WHITE
    screen = Home(inbox(user) if user else {}, form, remembered_level(request), colour)
    return screen.render(request, "inbox" if is_htmx(request) else "")


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    asked = request.GET.getlist("card")
    is_a_trick = len(asked) == len(examples.TO_TRY) and set(asked) <= set(map(str, CARDS))
    tried = examples.example([int(card) for card in asked] if is_a_trick else examples.TO_TRY)
    screen = Rules([examples.example(cards, n) for n, cards in examples.EXAMPLES.items()], tried)
    return screen.render(request, "tried" if is_htmx(request) else "")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "manifest.json", content_type="application/manifest+json")
