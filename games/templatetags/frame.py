"""Parts of what surrounds every page."""

import json
from collections.abc import Sized

from django import template
from django.template import Context
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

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


@register.simple_tag
def behaviours(*names: str) -> SafeString:
    """A tag for each script, so that one which fails stops no other."""
    addresses = ((static(f"games/js/{name}.js"),) for name in names)
    return format_html_join("\n", '<script type="module" src="{}"></script>', addresses)


@register.simple_tag(takes_context=True)
def tab(context: Context, route: str) -> SafeString:
    """Attributes of a link to one of the site's main places."""
    path, request = reverse(route), context.get("request")
    is_current = request is not None and request.path == path
    return format_html('href="{}" aria-current="page"' if is_current else 'href="{}"', path)


@register.filter(is_safe=True)
def as_title(title: str) -> str:
    return " · ".join(filter(None, [title.strip(), "YooLoo"]))


@register.filter
def for_tab(matches: Sized) -> str:
    return f"({len(matches)}) " if matches else ""


@register.filter
def way_back(path: str) -> str:
    """Where signing in leads: back here, unless this is a page for getting in."""
    doors = (reverse("login"), reverse("signup"), reverse("password_reset"))
    return reverse("home") if path.startswith(doors) else path
