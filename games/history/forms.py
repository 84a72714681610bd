from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from games.history.matches import Filter
from games.models import Colour
from games.table.forms.fields import LARGEST_ID, number_field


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
    rival = number_field(_("Opponent"), 1, LARGEST_ID, required=False)
    series = number_field(_("Series"), 1, LARGEST_ID, required=False)
    before = number_field(_("Page"), 1, LARGEST_ID, required=False)

    def chosen(self) -> Filter:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        given.pop("before", None)
        return Filter(**given)


class PeopleField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[int]:
        if len(value or []) >= len(Colour):
            raise forms.ValidationError(_("The table is full: it has six seats."))
        person = number_field(_("Player"), 1, LARGEST_ID)
        return list(dict.fromkeys(map(person.clean, value or [])))


class RivalsForm(forms.Form):
    rival = PeopleField()
