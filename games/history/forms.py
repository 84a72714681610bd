from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import NO_AUTOCORRECT, NameField
from accounts.models import User
from games.history import rivalries
from games.history.matches import Filter
from games.models import HouseRule
from games.rules import USUAL
from games.table.actions.challenges import Terms
from games.table.actions.refusals import Refused
from games.table.forms.fields import LARGEST_ID, number_field
from games.table.forms.seats import ColourForm, HouseRulesForm, SettingsForm

MOST_PICKED = 20  # more than a sheet offers


class HistoryForm(forms.Form):
    opponent = NameField(label=_("Opponent"), required=False, max_length=100)
    result = forms.ChoiceField(
        label=_("Result"),
        choices=[("", _("Any")), ("won", _("Won")), ("lost", _("Lost"))],
        required=False,
    )
    state = forms.ChoiceField(
        label=_("Status"),
        choices=[
            ("", _("Status")),
            ("running", _("Running")),
            ("finished", _("Finished")),
            ("abandoned", _("Abandoned")),
        ],
        required=False,
    )
    rules = forms.ChoiceField(
        label=_("Rules"),
        choices=[("", _("Rules")), ("usual", _("The usual game")), *HouseRule.choices],
        required=False,
    )
    rival = number_field(_("Opponent"), 1, LARGEST_ID, required=False)
    series = number_field(_("Series"), 1, LARGEST_ID, required=False)
    before = number_field(_("Page"), 1, LARGEST_ID, required=False)

    def chosen(self) -> Filter:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        given.pop("before", None)
        return Filter(**given)


def _optional(field: forms.Field) -> forms.Field:
    field = deepcopy(field)
    field.required = False
    return field


class PeopleField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[int | str]:
        if len(value or []) > MOST_PICKED:
            raise forms.ValidationError(_("The table is full: it has six seats."))
        person = number_field(_("Player"), 1, LARGEST_ID)
        references = (each if each.startswith("@") else person.clean(each) for each in value or [])
        return list(dict.fromkeys(references))


class ChallengeForm(HouseRulesForm):
    rival = PeopleField()
    duel = forms.BooleanField(required=False)
    rounds = _optional(SettingsForm.base_fields["rounds"])
    pace = _optional(SettingsForm.base_fields["pace"])
    colour = _optional(ColourForm.base_fields["colour"])

    def __init__(self, *args: Any, viewer: User | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._viewer = viewer

    @cached_property
    def rivals(self) -> list[User]:
        """Those who were picked and can be played, even if they are too many."""
        self.is_valid()
        return rivalries.all_known_to(self._viewer, self.cleaned_data.get("rival", []))

    def require_valid(self) -> None:
        for name, errors in self.errors.items():
            raise Refused(f"{self[name].label}: {errors[0]}")
        if len(self.rivals) < len(self.cleaned_data["rival"]):
            raise Refused(_("Someone whom you picked can no longer be played. Check who is left."))
        if len(self.rivals) >= USUAL.most_seats:
            raise Refused(_("The table is full: it has six seats."))
        if len(self.rivals) >= self.ruleset().most_seats:
            raise Refused(_("A duel is for two. Untick the others, or press “Challenge”."))

    def terms(self, otherwise: Terms) -> Terms:
        fields = {"length": "rounds", "pace": "pace", "colour": "colour"}
        given = {term: self.cleaned_data.get(field, "") for term, field in fields.items()}
        given["house_rules"] = self.ruleset().name
        return replace(otherwise, **{term: value for term, value in given.items() if value != ""})


class FindForm(forms.Form):
    q = NameField(
        label=_("Find a player"),
        required=False,
        max_length=100,
        widget=forms.SearchInput({"autocomplete": "off", **NO_AUTOCORRECT}),
    )
