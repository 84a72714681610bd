from django.db import migrations, models

import games.site_time


def stamped(model: str, field: str, help_text: str = "") -> migrations.AlterField:
    return migrations.AlterField(
        model, field, models.DateTimeField(default=games.site_time.now, help_text=help_text)
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0016_open_tables")]

    # The database knows nothing of these defaults, yet SQLite would copy each table.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                stamped("benchplace", "joined_at"),
                stamped("chatmessage", "created_at"),
                stamped("invitation", "created_at"),
                stamped("match", "created_at"),
                stamped("match", "moved_at", help_text="A person's latest move."),
                stamped("seat", "joined_at"),
                stamped("seatrequest", "created_at"),
            ]
        )
    ]
