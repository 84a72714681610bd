from django import forms
from django.utils.translation import gettext_lazy as _

from games.table.forms.fields import LARGEST_ID, number_field


class LineForm(forms.Form):
    line = number_field(_("Table talk"), 1, LARGEST_ID)
