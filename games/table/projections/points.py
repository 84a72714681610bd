"""Points as they are written. Below zero they have a true minus, which is as wide as a plus."""

from django.utils.formats import number_format
from django.utils.translation import ngettext


def minus(number: int | str) -> str:
    return str(number).replace("-", "−")


def signed(number: float) -> str:
    return ("−" if number < 0 else "+") + number_format(abs(number))


def in_points(number: int) -> str:
    return ngettext("%(n)s point", "%(n)s points", abs(number)) % {"n": minus(number)}
