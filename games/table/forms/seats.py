"""What requests may say about a table and its seats."""

from copy import copy
from datetime import datetime
from functools import partial
from typing import Any, Self

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names, sanctions
from accounts.forms import NameField
from accounts.models import User
from games import codes, timestamps
from games.models import Colour, HouseRule, Level, Match, Pace
from games.rules import Ruleset, ruleset_of
from games.table.forms.fields import LARGEST_ID, number_field


def _colour() -> forms.ChoiceField:
    return forms.ChoiceField(label=_("Colour"), choices=Colour.choices, required=False)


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
        elif user:
            field = self.fields["name"]
            field.validators = [*field.validators, partial(sanctions.validate_new_name, user)]
            if user.nickname or user.is_silenced:
                field.initial, field.required = user.nickname, False


class JoinForm(NameForm):
    colour = _colour()
    suggested = _colour()

    def wanted_colour(self) -> str:
        """Empty for someone who left the suggestion as it was: any free colour suits them."""
        colour: str = self.cleaned_data["colour"]
        return "" if colour == self.cleaned_data["suggested"] else colour


class HouseRulesForm(forms.Form):
    """The switches. Each field has its house rule's name."""

    thorns = forms.BooleanField(
        label=HouseRule.THORNS.label,
        help_text=_("Tricks 3, 6 and 9 cost points. The match is not rated."),
        required=False,
    )

    @property
    def house_rule_switches(self) -> list[forms.BoundField]:
        return [self[name] for name in HouseRulesForm.base_fields]

    def ruleset(self) -> Ruleset:
        return ruleset_of(*(name for name in HouseRule.values if self.cleaned_data.get(name)))


class SettingsForm(HouseRulesForm):
    field_order = ["rounds", "pace", "together", "for_fun"]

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
    for_fun = forms.BooleanField(
        label=_("Just for fun"),
        help_text=_("The match counts for nobody: no rating, no wins, no club points."),
        required=False,
    )

    @classmethod
    def of(cls, match: Match) -> Self:
        switches = {"together": match.together, "for_fun": match.for_fun}
        switches |= dict.fromkeys(match.ruleset.house_rules, True)
        form = cls(initial={"rounds": match.length, "pace": match.pace, **switches})
        for name in () if match.in_lobby else HouseRulesForm.base_fields:
            form.fields[name].disabled = True
            form.fields[name].help_text = _("This is fixed once the cards are dealt.")
        return form


class MatchForm(NameForm):
    rounds = SettingsForm.base_fields["rounds"]
    pace = copy(SettingsForm.base_fields["pace"])
    pace.help_text = _(
        "Choose seconds to play together now, or days to move whenever it suits you."
    )
    colour = _colour()

    def __init__(self, *args: Any, user: User | None, **kwargs: Any) -> None:
        super().__init__(*args, user=user, **kwargs)
        self.fields["colour"].initial = (user and user.favourite_colour) or Colour.WHITE


class SinceForm(forms.Form):
    """When a page began to show what it does. It is carried along to any match since."""

    since = number_field(_("Time"), 0, 10**14)

    def clean_since(self) -> datetime:
        return timestamps.as_datetime(self.cleaned_data["since"])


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


class InviteForm(forms.Form):
    username = NameField(label=_("Username"), required=False)
    companion = number_field(_("Player"), 1, LARGEST_ID, required=False)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Match code"), error_messages={"required": _("Type the code that the host sees.")}
    )

    def clean_code(self) -> str:
        return codes.read(self.cleaned_data["code"])
