from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0008_links_after_a_removal"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="house_rules",
            field=models.CharField(blank=True, help_text="Names, between spaces.", max_length=100),
        ),
    ]
