"""What requests may say."""

import re
from collections import Counter
from copy import copy
from datetime import UTC, datetime
from typing import Any, Self

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.forms import NameField
from accounts.models import User
from games import codes
from games.actions.play import Move
from games.models import Colour, Level, Line, Match, Pace, Reaction
from games.rules import CARDS, MAX_SHOWDOWNS, TRICKS

LARGEST_ID = 2**63 - 1


def number_field(label: Any, least: int, most: int, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=required)


def _colour() -> forms.ChoiceField:
    return forms.ChoiceField(label=_("Colour"), choices=Colour.choices, required=False)


class RoundForm(forms.Form):
    round = number_field(_("Round"), 1, max(Match.LENGTHS))


class NextRoundForm(RoundForm):
    has_seen_all = forms.BooleanField(required=False)


class CursorForm(RoundForm):
    up_to = number_field(_("Trick"), 1, TRICKS)
    hints = forms.MultipleChoiceField(
        choices=[(hint, hint) for hint in ("cancelling", "pot")], required=False
    )


class RevealForm(RoundForm):
    up_to = number_field(_("Trick"), 1, TRICKS, required=False)  # all of them, if left out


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


class SeatForm(forms.Form):
    seat = number_field(_("Seat"), 1, LARGEST_ID)


class LevelForm(forms.Form):
    level = forms.ChoiceField(label=_("Level"), choices=Level.choices, required=False)


class BotMatchForm(LevelForm):
    colour = _colour()


class SeatLevelForm(SeatForm):
    level = forms.ChoiceField(label=_("Level"), choices=Level.choices)


class AnswerForm(SeatForm):
    grant = forms.BooleanField(required=False)


class ColourForm(forms.Form):
    colour = forms.ChoiceField(label=_("Colour"), choices=Colour.choices)


class NameForm(forms.Form):
    """Asks a name of anyone who has none yet."""

    name = NameField(
        label=_("Your name"),
        validators=[names.validate_name],
        error_messages={"required": _("Type a name, so that the others know who you are.")},
        widget=forms.TextInput({"autocomplete": "nickname", "enterkeyhint": "go"}),
    )

    def __init__(self, *args: Any, user: User | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if user and user.is_member:
            del self.fields["name"]
        elif user and user.nickname:
            self.fields["name"].initial, self.fields["name"].required = user.nickname, False


class JoinForm(NameForm):
    colour = _colour()
    suggested = _colour()

    def wanted_colour(self) -> str:
        """Empty for someone who left the suggestion as it was: any free colour suits them."""
        colour: str = self.cleaned_data["colour"]
        return "" if colour == self.cleaned_data["suggested"] else colour


class SettingsForm(forms.Form):
    rounds = forms.TypedChoiceField(
        label=_("Rounds"), choices=[(n, str(n)) for n in Match.LENGTHS], coerce=int, initial=10
    )
    pace = forms.TypedChoiceField(
        label=_("Time to sort"),
        choices=[
            (_("Live"), [choice for choice in Pace.choices if choice[0] < Pace.ONE_DAY]),
            (_("Slow"), [choice for choice in Pace.choices if choice[0] >= Pace.ONE_DAY]),
        ],
        coerce=int,
        initial=Pace.LIVE_90,
    )
    together = forms.BooleanField(
        label=_("Turn over together"),
        help_text=_("In a live match, anyone’s tap turns the next trick on every screen."),
        required=False,
    )

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(initial={"rounds": match.length, "pace": match.pace, "together": match.together})


class MatchForm(NameForm):
    rounds = SettingsForm.base_fields["rounds"]
    pace = copy(SettingsForm.base_fields["pace"])
    pace.help_text = _(
        "Choose seconds to play together now, or days to move whenever it suits you."
    )


class SinceForm(forms.Form):
    """When a page began to show what it does. It is carried along to any match since."""

    since = number_field(_("Time"), 0, 10**14)

    def clean_since(self) -> datetime:
        return datetime.fromtimestamp(self.cleaned_data["since"] / 1000, UTC)


class DeclineForm(forms.Form):
    for_good = forms.BooleanField(required=False)
    stay = forms.BooleanField(required=False)


class RevengeForm(forms.Form):
    setup = forms.BooleanField(required=False)
    bench = forms.BooleanField(required=False)


class SwitchForm(forms.Form):
    on = forms.BooleanField(required=False)


class PersonForm(forms.Form):
    person = number_field(_("Player"), 1, LARGEST_ID)


class MuteForm(forms.Form):
    mute = number_field(_("Player"), 1, LARGEST_ID, required=False)
    unmute = number_field(_("Player"), 1, LARGEST_ID, required=False)


class PlaceForm(forms.Form):
    """How many of the match's tricks the page has turned over. The server may not know yet."""

    at = number_field(_("Trick"), 0, max(Match.LENGTHS) * TRICKS, required=False)


class ReactionForm(PlaceForm):
    reaction = forms.ChoiceField(label=_("Reaction"), choices=Reaction.choices)


class LineForm(PlaceForm):
    text = forms.CharField(label=_("Your line"), max_length=Line.LONGEST)

    def clean_text(self) -> str:
        """On one line, and without the controls that could reorder what stands beside it."""
        text = re.sub(r"[\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]", " ", self.cleaned_data["text"])
        if not (words := text.split()):
            raise forms.ValidationError(self.fields["text"].error_messages["required"])
        return " ".join(words)


class InviteForm(forms.Form):
    username = NameField(label=_("Username"), required=False)
    companion = number_field(_("Player"), 1, LARGEST_ID, required=False)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Match code"), error_messages={"required": _("Type the code that the host sees.")}
    )

    def clean_code(self) -> str:
        return codes.read(self.cleaned_data["code"])
