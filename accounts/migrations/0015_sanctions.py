import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0014_carriers_and_former_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="owners_notices",
            field=models.JSONField(blank=True, default=list, help_text="Until they are read."),
        ),
        migrations.AddField(
            model_name="user",
            name="silenced_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="suspended_for",
            field=models.TextField(blank=True, help_text="The reason, which they are shown."),
        ),
        migrations.CreateModel(
            name="ResetName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField(db_index=True)),
                ("skeleton", models.TextField(db_index=True)),
                (
                    "was_username",
                    models.BooleanField(
                        help_text="Then it still signs them in, and nobody gets it."
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reset_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
