from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_remove_flags"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="day",
            field=models.DateField(blank=True, help_text="Which daily table it is.", null=True),
        ),
        migrations.AddField(
            model_name="script",
            name="learned",
            field=models.JSONField(
                default=list, help_text="A person's orders, by match, to imitate."
            ),
        ),
    ]
