from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0004_carry_over_1_0_0")]

    operations = [migrations.RemoveField(model_name="seat", name="asked_by")]
