from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from games.forms import LARGEST_ID, number_field
from games.history.matches import Filter


class HistoryForm(forms.Form):
    opponent = NameField(label=_("Opponent"), required=False)
    result = forms.ChoiceField(
        label=_("Result"),
        choices=[("", _("Any")), ("won", _("Won")), ("lost", _("Lost"))],
        required=False,
    )
    state = forms.ChoiceField(
        label=_("State"),
        choices=[
            ("", _("Any")),
            ("running", _("Running")),
            ("finished", _("Finished")),
            ("abandoned", _("Abandoned")),
        ],
        required=False,
    )
    before = number_field(_("Page"), 1, LARGEST_ID, required=False)

    def chosen(self) -> Filter:
        return Filter(
            *(self.cleaned_data.get(name, "") for name in ("opponent", "result", "state"))
        )
