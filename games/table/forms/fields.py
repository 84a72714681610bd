from typing import Any

from django import forms

LARGEST_ID = 2**63 - 1


def number_field(label: Any, least: int, most: int, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=required)
