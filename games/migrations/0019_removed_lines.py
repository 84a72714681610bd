from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_vouched_by"),
    ]

    operations = [
        migrations.AddField(
            model_name="chatmessage",
            name="is_removed",
            field=models.BooleanField(default=False, help_text="By the site's owner."),
        ),
    ]
