from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts import site_words
from accounts.screen import Screen
from accounts.site_words import Kind, Text
from yooloo_site.legal import stored_data


@dataclass(frozen=True)
class LegalPage(Screen):
    template = "legal/page.html"
    kind: Kind
    text: Text
    stored: list[stored_data.Entry]


@require_safe
def page(request: HttpRequest, kind: Kind) -> HttpResponse:
    text = site_words.text(kind)
    if text is None:
        raise Http404
    stored = stored_data.entries() if kind == Kind.PRIVACY else []
    return LegalPage(kind, text, stored).render(request)
