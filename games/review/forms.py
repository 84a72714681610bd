import re

from django import forms
from django.utils.translation import gettext as _

from games.rules import CARDS, Order


class AttemptForm(forms.Form):
    cards = forms.CharField(required=False)

    def clean_cards(self) -> Order:
        """Empty if no order was given."""
        typed = re.findall(r"[^\s,]+", self.cleaned_data["cards"])
        if typed and sorted(typed) != sorted(map(str, CARDS)):
            raise forms.ValidationError(_("An order has each of the cards 1 to 10 once."))
        return tuple(map(int, typed))
