from django import forms
from django.utils.translation import gettext_lazy as _

from games.reports.models import Decision
from games.table.forms.fields import LARGEST_ID, number_field


class SeenForm(forms.Form):
    """The newest report that the page showed."""

    seen = number_field(_("Reports"), 0, LARGEST_ID)


class SilenceForm(SeenForm):
    days = forms.TypedChoiceField(
        label=_("Silence"),
        choices=[(1, _("A day")), (7, _("A week")), (30, _("30 days"))],
        coerce=int,
    )


class SuspendForm(SeenForm):
    reason = forms.CharField(
        label=_("The reason, which they are shown"),
        help_text=_("Do not say who reported them."),
        max_length=Decision.LONGEST_REASON,
    )


class ResetForm(forms.Form):
    name = forms.CharField(label=_("Name"), strip=False)
