from functools import lru_cache

import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.filter
@lru_cache(maxsize=64)
def qr(link: str) -> SafeString:
    svg = segno.make(link, micro=False).svg_inline(omitsize=True, border=3, light="#fff")
    return mark_safe(svg)  # squares only: none of the link's text is in it
