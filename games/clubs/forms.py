from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.forms import NameField
from games.clubs.models import Club
from games.models import Match
from games.table.forms.fields import LARGEST_ID, number_field
from games.table.forms.seats import NameForm, PersonForm, SettingsForm, SwitchForm


class ClubNameForm(forms.Form):
    club = NameField(
        label=_("Club name"), max_length=Club.LONGEST_NAME, validators=[names.validate_name]
    )


class NewClubForm(NameForm, ClubNameForm):
    field_order = ["club", "name"]


class DealForm(forms.Form):
    """Without `rounds`, the tables have the club's last settings."""

    rounds = forms.TypedChoiceField(
        label=_("Rounds"),
        choices=[(n, str(n)) for n in Match.LENGTHS],
        coerce=int,
        required=False,
        empty_value=None,
    )
    together = forms.BooleanField(label=SettingsForm.base_fields["together"].label, required=False)


class ViewForm(forms.Form):
    """Which standings a club's page shows, and whether its lists are shown in full."""

    scores = forms.ChoiceField(
        choices=[(span, span) for span in ("tonight", "season", "all", "league")]
    )
    whole = forms.BooleanField(required=False)

    def chosen(self) -> tuple[str, bool]:
        self.is_valid()
        return self.cleaned_data.get("scores", "season"), self.cleaned_data["whole"]


class SeasonForm(forms.Form):
    season = number_field(_("Season"), 1, 2**15 - 1)


class StrikeForm(SwitchForm):
    match = forms.CharField(label=_("Match"), max_length=12)
    page = number_field(_("Page"), 1, LARGEST_ID, required=False)


class SamePersonForm(PersonForm):
    guest = number_field(_("Guest"), 1, LARGEST_ID)
