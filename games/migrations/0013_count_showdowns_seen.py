from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def count_showdowns(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Whoever had turned over ten tricks was shown the round's showdowns with them."""
    alias = schema_editor.connection.alias
    hands = apps.get_model("games", "Hand").objects.using(alias)
    for tricks in (11, 12, 13):
        hands.filter(revealed=10, round__tricks=tricks).update(revealed=tricks)
    lines = apps.get_model("games", "ChatMessage").objects.using(alias)
    lines.update(place=F("place") + F("place") / 10 * 3)


class Migration(migrations.Migration):
    dependencies = [("games", "0012_showdowns_are_turned_over")]

    operations = [migrations.RunPython(count_showdowns)]
