from typing import Any

from django.db import migrations

from accounts import names


def spell_plainly(apps: Any, _editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    named = list(users.exclude(name_key="").only("name_key"))
    for user in named:
        user.name_key = names.search_key(user.name_key)
    users.bulk_update(named, ["name_key"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_push_lifetime")]

    operations = [migrations.RunPython(spell_plainly)]
