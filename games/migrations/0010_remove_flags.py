from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0009_carry_over_1_1_0")]

    operations = [
        migrations.RemoveField(model_name="match", name="clock_waits"),
        migrations.RemoveField(model_name="match", name="is_challenge"),
        migrations.RemoveField(model_name="match", name="paused_at"),
    ]
