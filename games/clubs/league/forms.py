from datetime import UTC, date, timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names, zones
from accounts.forms import NameField
from games import site_time
from games.clubs.models import League, Member
from games.models import Match
from games.rules import USUAL
from games.table.forms.fields import LARGEST_ID, number_field
from games.table.forms.seats import HouseRulesForm, PersonForm, SwitchForm

A_YEAR = timedelta(days=366)


def _choice(label: Any, choices: list[tuple[int, Any]], initial: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, initial=initial)


class LeagueForm(HouseRulesForm):
    """As it stands, it enters every member, and deals the first matchday at once."""

    name = NameField(
        label=_("League name"), max_length=League.LONGEST_NAME, validators=[names.validate_name]
    )
    length = forms.IntegerField(
        label=_("Matchdays"), min_value=1, max_value=League.MOST_MATCHDAYS, initial=6
    )
    every = _choice(_("How often"), League.Every.choices, League.Every.WEEK)
    rounds = _choice(_("Rounds"), [(n, n) for n in Match.LENGTHS], 5)
    table_size = _choice(
        _("Seats a table"), [(n, n) for n in range(USUAL.fewest_seats, USUAL.most_seats + 1)], 4
    )
    next_on = forms.DateField(
        label=_("First matchday"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    hour = _choice(_("From"), [(n, f"{n:02}:00") for n in range(24)], 0)
    people = forms.TypedMultipleChoiceField(
        label=_("Who is in"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("A league needs three players.")},
    )

    def __init__(self, data: Any, members: list[Member], zone: str) -> None:
        place = zones.named(zone)
        now, people = site_time.now().astimezone(place), [m.user for m in members]
        name = gettext("League %(year)d") % {"year": now.year}
        initial = {"name": name, "next_on": now.date(), "hour": now.hour}
        super().__init__(data, initial=initial | {"people": [user.pk for user in people]})
        field = self.fields["people"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(str(user.pk), user.name) for user in people]
        self._today = now.date()
        self.zone = zone if zone.startswith(("+", "-")) and place is not UTC else str(place)

    def clean(self) -> dict[str, Any]:
        """A league stores its house rules in one field."""
        data = self.cleaned_data | {"house_rules": self.ruleset().name}
        return {name: data[name] for name in data if name not in HouseRulesForm.base_fields}

    def clean_next_on(self) -> date:
        day: date = self.cleaned_data["next_on"]
        # Yesterday too, for a page that was opened before midnight.
        if not self._today - timedelta(days=1) <= day <= self._today + A_YEAR:
            raise forms.ValidationError(_("Pick a day within the coming year."))
        return day


class EntryForm(PersonForm, SwitchForm):
    pass


class MatchdayForm(forms.Form):
    matchday = number_field(_("Matchday"), 1, League.MOST_MATCHDAYS, required=False)
    league = number_field(_("League"), 1, LARGEST_ID, required=False)
