from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def tell_matches(apps: Any, _editor: Any) -> None:
    attempts = apps.get_model("daily", "Attempt").objects.filter(match=OuterRef("pk"))
    matches = apps.get_model("games", "Match").objects.filter(kind="daily")
    matches.update(day=Subquery(attempts.values("day")))
    practice = apps.get_model("daily", "Attempt").objects.filter(is_practice=True)
    matches.filter(pk__in=practice.values("match")).update(for_fun=True)


class Migration(migrations.Migration):
    dependencies = [("daily", "0001_initial"), ("games", "0011_days_and_doubles")]

    operations = [migrations.RunPython(tell_matches, migrations.RunPython.noop)]
