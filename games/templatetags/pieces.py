"""Renders the small templates behind the filters in this folder."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import strip_spaces_between_tags
from django.utils.safestring import SafeString, mark_safe


@lru_cache(maxsize=2048, typed=True)
def piece(template: str, **values: object) -> SafeString:
    """The template's markup, without the whitespace that would show inside a sentence.

    A table has hundreds of these, so each is rendered once and kept. A piece must therefore
    depend on its values alone, and not on the language or the request.
    """
    return mark_safe(strip_spaces_between_tags(render_to_string(template, values)).strip())
