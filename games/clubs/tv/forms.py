from django import forms
from django.utils.translation import gettext_lazy as _

from games import codes
from games.clubs.tv.featuring import Featured
from games.table.forms.fields import number_field
from games.table.forms.seats import SinceForm


class FeaturedForm(SinceForm):
    """What a television says that it shows."""

    on = forms.RegexField(f"^{codes.PATTERN}$")
    place = number_field(_("Trick"), 0, 1000)

    def featured(self) -> Featured | None:
        if not self.is_valid():
            return None
        return Featured(*(self.cleaned_data[name] for name in ("on", "place", "since")))
