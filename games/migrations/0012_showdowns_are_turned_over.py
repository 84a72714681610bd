from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0011_days_and_doubles")]

    operations = [
        migrations.RemoveConstraint(model_name="hand", name="ten_to_reveal"),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.CheckConstraint(
                condition=models.Q(("revealed__lte", 13)), name="a_real_cursor"
            ),
        ),
        migrations.AlterField(
            model_name="chatmessage",
            name="place",
            field=models.PositiveSmallIntegerField(
                help_text="How far its author had got: 13 a round."
            ),
        ),
    ]
