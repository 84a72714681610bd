"""What may be said at a table."""

import re

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import ChatMessage, Match, Reaction
from games.rules import MOST_TRICKS
from games.table.forms.fields import LARGEST_ID, number_field


class MuteForm(forms.Form):
    mute = number_field(_("Player"), 1, LARGEST_ID, required=False)
    unmute = number_field(_("Player"), 1, LARGEST_ID, required=False)


class PlaceForm(forms.Form):
    """How far the page has got, as in `PlayerView.place`. The server may not know yet."""

    at = number_field(_("Trick"), 0, max(Match.LENGTHS) * MOST_TRICKS, required=False)


class ReactionForm(PlaceForm):
    reaction = forms.ChoiceField(label=_("Reaction"), choices=Reaction.choices)


class LineForm(PlaceForm):
    text = forms.CharField(label=_("Your line"), max_length=ChatMessage.LONGEST)

    def clean_text(self) -> str:
        """On one line, and without the controls that could reorder what stands beside it."""
        text = re.sub(r"[\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]", " ", self.cleaned_data["text"])
        if not (words := text.split()):
            raise forms.ValidationError(self.fields["text"].error_messages["required"])
        return " ".join(words)
