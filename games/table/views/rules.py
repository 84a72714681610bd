"""The page that teaches the game."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.screen import Screen
from games.rules import CARDS, Order
from games.table.projections import examples
from games.table.projections.examples import HAND, THORNY_HAND
from games.table.projections.tricks import ShownTrick
from games.table.views.table_screen import is_htmx


@dataclass(frozen=True)
class Rules(Screen):
    template = "table/rules.html"
    examples: list[ShownTrick]
    tried: ShownTrick
    thorny: list[ShownTrick]
    cards: Order = CARDS
    sample: Order = HAND
    thorny_sample: tuple[tuple[int, int], ...] = THORNY_HAND


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    asked = request.GET.getlist("card")
    is_a_trick = len(asked) == len(examples.TO_TRY) and set(asked) <= set(map(str, CARDS))
    tried = examples.example([int(card) for card in asked] if is_a_trick else examples.TO_TRY)
    screen = Rules(
        [examples.example(cards, n) for n, cards in examples.EXAMPLES.items()],
        tried,
        examples.with_thorns(),
    )
    return screen.render(request, "tried" if is_htmx(request) else "")
