from django.db import migrations, models

import games.site_time


class Migration(migrations.Migration):
    dependencies = [("open_tables", "0001_initial")]

    # The database knows nothing of a default, yet SQLite would copy the table.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "walkout",
                    "at",
                    models.DateTimeField(db_index=True, default=games.site_time.now),
                ),
            ]
        )
    ]
