"""A machine whose own clock is a minute slow."""

from datetime import timedelta

from django.apps import apps
from django.db.models import DateTimeField
from django.utils import timezone

from games import site_time


def test_whatever_the_game_stamps_is_stamped_by_the_sites_time(monkeypatch):
    monkeypatch.setattr(site_time, "_ahead", timedelta(minutes=1))
    models = [model for model in apps.get_models() if model.__module__.startswith("games.")]
    fields = [field for model in models for field in model._meta.fields if field.has_default()]
    stamps = {str(each): each.get_default() for each in fields if isinstance(each, DateTimeField)}
    assert "clubs.Ruling.at" in stamps
    assert [name for name, stamp in stamps.items() if stamp <= timezone.now()] == []
