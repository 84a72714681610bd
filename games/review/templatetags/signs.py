from django import template
from django.utils.formats import number_format

register = template.Library()


@register.filter
def signed(number: float) -> str:
    """With a plus, or with a minus that is as wide as one."""
    return ("−" if number < 0 else "+") + number_format(abs(number))
