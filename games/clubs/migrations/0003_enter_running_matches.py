from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def enter(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    for running in rows("clubs.ClubMatch").filter(ended_at=None):
        members = rows("clubs.Member").filter(club=running.club_id, status="in")
        for began in rows("games.Participation").filter(match=running.match_id, first_round=1):
            if member := members.filter(user=began.user_id).first():
                rows("clubs.Entry").create(participation_id=began.pk, member_id=member.pk)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_fair_play"), ("games", "0010_remove_flags")]

    operations = [migrations.RunPython(enter)]
