import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_remove_seat_asked_by"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="seat",
            name="invitation",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                help_text="While it is open.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                to="games.invitation",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("invitation__isnull", False)),
                fields=("invitation",),
                name="one_seat_an_invitation",
            ),
        ),
    ]
