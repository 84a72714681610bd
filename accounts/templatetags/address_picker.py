"""What goes beside a shared link when the laptop that serves it has several addresses."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django import template
from django.template import Context

from accounts import addresses
from accounts.adapters import Address

register = template.Library()


@dataclass(frozen=True)
class Picker:
    choices: list[Address]
    current: str | None
    next: str
    may_pick: bool


@register.simple_tag(takes_context=True)
def address_picker(context: Context, link: str) -> Picker | None:
    request = context.get("request")
    may_pick = request is not None and addresses.is_at_this_machine(request)
    # Listing the adapters is slow on Windows, and a phone has no use for them.
    choices = addresses.choices() if may_pick or context.get("tv") else []
    parts = urlsplit(link)
    return Picker(choices, parts.hostname, parts.path, may_pick) if len(choices) > 1 else None
