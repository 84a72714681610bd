"""Points and ranks as they are written. Below zero is a true minus, as wide as a plus."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext


def minus(number: int | str) -> str:
    return str(number).replace("-", "−")


def signed(number: float) -> str:
    return ("−" if number < 0 else "+") + number_format(abs(number))


def in_points(number: int) -> str:
    return ngettext("%(n)s point", "%(n)s points", abs(number)) % {"n": minus(number)}


def place_behind(rank: int) -> str:
    """As in "came second". The first place has sentences of its own."""
    return {2: _("second"), 3: _("third"), 4: _("fourth"), 5: _("fifth"), 6: _("sixth")}[rank]
