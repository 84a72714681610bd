from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import accounts.faces

FACES = [
    *("fox", "owl", "frog", "panda", "pig", "cat", "dog", "bear", "rabbit"),
    *("penguin", "lion", "koala", "monkey", "chick", "cow", "octopus", "tiger", "whale"),
]


def deal_faces(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """In turn, so that friends who signed up one after another get different ones."""
    users: Any = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    for turn, face in enumerate(FACES):
        users.alias(turn=(models.F("pk") - 1) % len(FACES)).filter(turn=turn).update(face=face)
    users.filter(kind="deleted").update(face="nobody")


class Migration(migrations.Migration):
    replaces = [
        ("accounts", "0002_rename_tally"),
        ("accounts", "0003_pending_email"),
        ("accounts", "0004_faces"),
    ]
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.RenameModel(old_name="Tally", new_name="RateLimitCount"),
        migrations.AddField(
            model_name="user",
            name="email_confirmed_at",
            field=models.DateTimeField(
                blank=True, help_text="Empty too if release 1.0.0 confirmed it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="pending_email",
            field=models.EmailField(
                blank=True,
                help_text="Takes the place of a confirmed address, once it is confirmed too.",
                max_length=254,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="face",
            field=models.CharField(
                choices=[(face, face.title()) for face in FACES],
                default=accounts.faces.deal,
                max_length=10,
                verbose_name="Your face",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="favourite_colour",
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.RunPython(deal_faces, migrations.RunPython.noop),
    ]
