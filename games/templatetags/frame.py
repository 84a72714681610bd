"""Parts of what surrounds every page."""

import json
from collections.abc import Sized
from urllib.parse import urlsplit

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import conditional_escape, escape
from django.utils.safestring import mark_safe

from accounts import site_words
from accounts.names import isolated

register = template.Library()

HTMX = {
    "allowEval": False,
    "allowScriptTags": False,
    "attributesToSettle": [],
    "defaultSettleDelay": 0,
    "historyEnabled": False,
    "includeIndicatorStyles": False,
    "timeout": 10_000,  # the server says after nine seconds that it cannot answer
}


@register.simple_tag
def htmx_config() -> str:
    return json.dumps(HTMX)


@register.inclusion_tag("parts/behaviours.html")
def behaviours(*names: str) -> dict[str, list[str]]:
    """A script tag for each, so that one which fails stops no other."""
    return {"scripts": [static(f"games/js/{name}.js") for name in names]}


@register.filter
def as_title(title: str) -> str:
    own = isolated(conditional_escape(title).strip())
    return mark_safe(" · ".join(filter(None, [own, escape(site_words.name())])))


@register.filter
def for_tab(matches: Sized) -> str:
    return f"({len(matches)}) " if matches else ""


@register.filter
def way_back(path: str) -> str:
    """Where signing in leads: back here, unless this is a page for getting in or out."""
    account, confirming = reverse("account"), reverse("resend_confirmation")
    is_a_door = path.startswith(account) and urlsplit(path).path != account
    return reverse("home") if is_a_door and not path.startswith(confirming) else path
