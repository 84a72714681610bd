from django import template

from accounts import site_words

register = template.Library()

register.simple_tag(site_words.name, name="site_name")
register.simple_tag(site_words.text, name="site_text")


@register.simple_tag
def legal_pages() -> list[site_words.Kind]:
    """Those that the owner has written."""
    return [kind for kind in site_words.LEGAL_PAGES if site_words.text(kind)]
