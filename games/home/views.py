from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import limits, site_words
from accounts.guests import current_user, signed_in
from accounts.screen import Screen
from games import codes
from games.history import ladder
from games.home_cards import HomeCard, Visitor
from games.models import Colour, Level, Match, Seat
from games.table.forms.seats import CodeForm
from games.table.lookup import find_table
from games.table.projections.inbox import Inbox, inbox
from games.table.views.starting import remembered_level
from games.table.views.table_screen import is_htmx

SHOWN = 3  # open matches on the home page
PAGE = 10  # and on each page of all of them
NIGHT = "#1c1836"  # as in tokens.css


@dataclass(frozen=True)
class OpenMatches(Screen):
    template = "home/open_matches.html"
    inbox: Inbox
    socket: str


@dataclass(frozen=True)
class HomeNews(Screen):
    template = "home/home.html"
    inbox: Inbox | None
    is_regular: bool


@dataclass(frozen=True)
class Home(HomeNews):
    needs_you: list[int]  # which spares the frame its own query
    urgent_cards: list[HomeCard]
    play_cards: list[HomeCard]
    past_cards: list[HomeCard]
    beaten: list[Level]
    next_level: Level | None
    socket: str
    form: CodeForm
    level: str
    colour: str
    colours: tuple[Colour, ...] = tuple(Colour)
    levels: tuple[Level, ...] = tuple(Level)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if is_htmx(request):
        news = HomeNews(inbox(user, SHOWN) if user else None, "regular" in request.GET)
        return news.render(request, "news")
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid() and (found := _look_up(request, form)):
        return found
    matches = inbox(user, SHOWN) if user else None
    visitor = Visitor(request, user, Seat.objects.results_for(user))
    cards = [card for path in settings.HOME_CARDS if (card := import_string(path)(visitor))]
    beaten = ladder.beaten(user) if user else []
    level, next_level = remembered_level(request), ladder.next_level(beaten)
    return Home(
        matches,
        is_regular=bool(matches and matches.page) or any(card.shows_a_past for card in cards),
        needs_you=matches.your_move.ids if matches else [],
        urgent_cards=[card for card in cards if card.is_urgent],
        play_cards=[card for card in cards if card.starts_play],
        past_cards=[card for card in cards if not (card.starts_play or card.is_urgent)],
        beaten=beaten,
        next_level=next_level,
        socket=reverse("inbox_socket", "games.routing"),
        form=form,
        level=next_level if level in beaten and next_level else level,
        colour=user.favourite_colour if user and user.favourite_colour else Colour.WHITE,
    ).render(request)


@require_safe
@login_required
def open_matches(request: HttpRequest) -> HttpResponse:
    matches = inbox(signed_in(request), PAGE, request.GET.get("page"))
    screen = OpenMatches(matches, reverse("inbox_socket", "games.routing"))
    return screen.render(request, "news" if is_htmx(request) else "")


def _look_up(request: HttpRequest, form: CodeForm) -> HttpResponse | None:
    code = form.cleaned_data["code"]
    if codes.could_be(code, codes.CLUB_PATTERN) and set(code) <= set(codes.ALPHABET):
        return redirect("club", code)
    if not codes.could_be(code):
        form.add_error("code", _("A code has six letters and digits, like KM4-7TX."))
        return None
    try:
        return redirect(find_table(code, current_user(request), limits.address(request)).match)
    except Match.DoesNotExist:
        form.add_error("code", _("No match has that code. Check it with the host."))
        return None


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    small, large = (
        {"src": static(f"games/img/icon-{px}.png"), "sizes": f"{px}x{px}", "type": "image/png"}
        for px in (192, 512)
    )
    described = {
        "name": site_words.name(),
        "id": "/",
        "start_url": "/?installed",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": [small, large | {"purpose": "any maskable"}],
    }
    return JsonResponse(described, content_type="application/manifest+json")
