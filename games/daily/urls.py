from datetime import date

from django.urls import path, re_path, register_converter

from games import codes
from games.daily import views


class DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)


register_converter(DateConverter, "date")

urlpatterns = [
    path("", views.day, name="daily"),
    path("<date:when>/", views.day, name="daily_day"),
    re_path(rf"^score/(?P<code>{codes.PATTERN})/$", views.score, name="daily_score"),
]
