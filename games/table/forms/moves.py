"""What a player's page may say about cards and tricks."""

import re
from collections import Counter
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Match
from games.rules import CARDS, MAX_SHOWDOWNS, MOST_TRICKS
from games.table.actions.play import Move
from games.table.forms.fields import LARGEST_ID, number_field


class RoundForm(forms.Form):
    round = number_field(_("Round"), 1, max(Match.LENGTHS))


class CursorForm(RoundForm):
    up_to = number_field(_("Trick"), 0, MOST_TRICKS)
    hints = forms.MultipleChoiceField(
        choices=[(hint, hint) for hint in ("cancelling", "pot")], required=False
    )


class RevealForm(RoundForm):
    up_to = number_field(_("Trick"), 1, MOST_TRICKS, required=False)  # all, if left out


class MoveForm(RoundForm):
    showdown = number_field(_("Showdown"), 0, MAX_SHOWDOWNS, required=False)
    seat = number_field(_("Seat"), 1, LARGEST_ID, required=False)
    cards = forms.CharField(label=_("Your cards"), required=False, max_length=200)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        cards = [_card(word) for word in re.split(r"[\s,]+", data["cards"]) if word]
        if data["showdown"]:
            if len(cards) != 1:
                raise forms.ValidationError(_("Pick one card, then press OK."))
        else:
            _check_hand(cards)
        return data | {"move": Move(data["round"], cards, data["showdown"] or 0, data["seat"])}


def _card(word: str) -> int:
    if word not in map(str, CARDS):
        message = _("“%(word)s” is not a card. Cards are the numbers 1 to 10.")
        raise forms.ValidationError(message, params={"word": word[:20]})
    return int(word)


def _check_hand(cards: list[int]) -> None:
    if len(cards) != len(CARDS):
        message = _("A hand has 10 cards, but this one has %(count)d.")
        raise forms.ValidationError(message, params={"count": len(cards)})
    card, times = Counter(cards).most_common(1)[0]
    if times > 1:
        message = _("Card %(card)d is in the hand more than once.")
        raise forms.ValidationError(message, params={"card": card})


class DraftForm(MoveForm):
    time = number_field(_("Time"), 0, LARGEST_ID)
