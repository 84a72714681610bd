from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.table.forms.fields import LARGEST_ID, number_field
from games.table.forms.seats import NameForm


class FindForm(NameForm):
    """One tap is enough: a guest can give their name while they wait."""

    slow = forms.BooleanField(required=False)
    table = number_field(_("Table"), 1, LARGEST_ID, required=False)  # one from the list

    def __init__(self, *args: Any, user: User | None, **kwargs: Any) -> None:
        super().__init__(*args, user=user, **kwargs)
        if "name" in self.fields:
            self.fields["name"].required = False
