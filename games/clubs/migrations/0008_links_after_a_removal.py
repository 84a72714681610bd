from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0007_taking_out"),
    ]

    operations = [
        migrations.AddField(
            model_name="formercode",
            name="only_stops_newcomers",
            field=models.BooleanField(
                default=False,
                help_text="After a removal: calendars and former members can still use it.",
            ),
        ),
    ]
