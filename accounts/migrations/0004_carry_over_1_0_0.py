"""On its own, since PostgreSQL alters no table in the transaction that has changed its rows."""

import json
import zlib
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.core import signing
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

from accounts import emails, names


def carry_over(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    add_keys(rows("accounts.User"))
    list_devices(rows)
    rows("accounts.Letter").filter(due_at=None).update(subject="")
    deleted = [
        str(pk) for pk in rows("accounts.User").filter(kind="deleted").values_list("pk", flat=True)
    ]
    about_them = rows("admin.LogEntry").filter(content_type__model="user", object_id__in=deleted)
    about_them.update(object_repr="Former player")


def add_keys(users: Any) -> None:
    """Of two names that look alike, both keep working, and the older one keeps others out."""
    everyone, skeletons = list(users.order_by("pk")), set()
    for user in everyone:
        is_member = user.kind == "member"
        user.name_key = names.key(user.username if is_member else user.nickname)
        user.email_key = emails.key(user.email)
        if is_member and (skeleton := names.skeleton(user.username)) not in skeletons:
            user.username_skeleton = skeleton
            skeletons.add(skeleton)
    users.bulk_update(everyone, ["name_key", "email_key", "username_skeleton"], batch_size=200)


def list_devices(rows: Any) -> None:
    active = set(rows("accounts.User").filter(is_active=True).values_list("pk", flat=True))
    for session in rows("sessions.Session").filter(expire_date__gt=timezone.now()):
        if (user := user_of(session.session_data)) in active:
            signed_in_at = session.expire_date - timedelta(seconds=settings.SESSION_COOKIE_AGE)
            seen_at = min(signed_in_at, timezone.now())
            rows("accounts.Device").create(session=session, user_id=user, seen_at=seen_at)
        elif user:
            session.delete()


def user_of(session_data: str) -> int | None:
    """Without checking the signature: a backup is migrated before its key is the site's."""
    text = session_data.partition(":")[0]
    with suppress(KeyError, ValueError, zlib.error):
        data = signing.b64_decode(text.removeprefix(".").encode())
        return int(json.loads(zlib.decompress(data) if text[0] == "." else data)["_auth_user_id"])
    return None


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_devices_codes_and_pushes"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [migrations.RunPython(carry_over)]
