from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce


def weigh(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    length = rows("games.Match").filter(pk=OuterRef("match")).values("length")
    rows("clubs.Result").update(rounds=Subquery(length))
    own = rows("clubs.Result").filter(season=OuterRef("season"), member=OuterRef("member"))
    sums = {"rounds": Sum("rounds"), "weighted": Sum(F("points") * F("rounds"))}
    for name, total in sums.items():
        summed = own.values("member").annotate(total=total).values("total")
        rows("clubs.Standing").update(**{name: Coalesce(Subquery(summed), 0)})

    rows("clubs.Season").exclude(ended_at=None).update(by_points=True)
    # Whoever had as many points as the champion, and no title, had left by then.
    for title in rows("clubs.Standing").filter(is_champion=True):
        ahead = rows("clubs.Standing").filter(season=title.season_id, points__gte=title.points)
        ahead.filter(is_champion=False).update(is_listed=False)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0004_form_and_rulings")]

    operations = [migrations.RunPython(weigh)]
