import re
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

PACES = {86400: {"de": "1 Tag", "en": "1 day"}, 259200: {"de": "3 Tage", "en": "3 days"}}


def take_the_step_out_of_topics(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A letter about the open turn keeps its place, so that it is not written a second time."""
    database = schema_editor.connection.alias
    matches: Any = apps.get_model("games", "Match").objects.using(database)
    letters = apps.get_model("accounts", "Letter").objects.using(database)
    for match in matches.filter(state="playing", pace__in=PACES):
        for letter in letters.filter(topic__startswith=f"{match.code}:{match.step}:"):
            letter.topic = letter.topic.replace(f":{match.step}:", ":")
            # Release 1.0.0 wrote a function's name where the pace belongs.
            pace = PACES[match.pace].get(letter.user.language, PACES[match.pace]["en"])
            letter.body = re.sub(r"functools\.partial\(.*\)", pace, letter.body)
            letter.save(update_fields=["topic", "body"])


class Migration(migrations.Migration):
    replaces = [("games", "0002_remove_match_step"), ("games", "0003_ended_by_owner")]
    dependencies = [("accounts", "0001_initial"), ("games", "0001_initial")]

    operations = [
        migrations.RunPython(take_the_step_out_of_topics),
        migrations.RemoveField(model_name="match", name="step"),
        migrations.AddField("match", "ended_by_owner", models.BooleanField(default=False)),
    ]
