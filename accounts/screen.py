"""A screen is a dataclass: its fields are all that its template is given."""

from typing import ClassVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


class Screen:
    template: ClassVar[str]

    def render(self, request: HttpRequest, partial: str = "", status: int = 200) -> HttpResponse:
        name = f"{self.template}#{partial}" if partial else self.template
        return render(request, name, vars(self), status=status)
