from django.db import migrations, models

import games.site_time


class Migration(migrations.Migration):
    dependencies = [("clubs", "0009_house_rules")]

    # The database knows nothing of a default, yet SQLite would copy the table.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "club", "created_at", models.DateTimeField(default=games.site_time.now)
                ),
                migrations.AlterField(
                    "member", "joined_at", models.DateTimeField(default=games.site_time.now)
                ),
                migrations.AlterField(
                    "result", "at", models.DateTimeField(default=games.site_time.now)
                ),
                migrations.AlterField(
                    "ruling", "at", models.DateTimeField(default=games.site_time.now)
                ),
            ]
        )
    ]
