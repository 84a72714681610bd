from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0019_removed_lines"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="house_rules",
            field=models.CharField(blank=True, help_text="Names, between spaces.", max_length=100),
        ),
        migrations.AlterField(
            model_name="seat",
            name="score",
            field=models.SmallIntegerField(blank=True, null=True),
        ),
    ]
