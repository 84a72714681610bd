from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_carry_over_1_0_0"),
        ("games", "0004_carry_over_1_0_0"),  # the last that knows the model by its old name
    ]

    operations = [
        migrations.RenameModel("Letter", "OutgoingMessage"),
        migrations.AlterField(
            "outgoingmessage",
            "user",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.CASCADE, related_name="outgoing_messages"
            ),
        ),
        migrations.AlterField(
            "outgoingmessage",
            "names",
            models.ForeignKey(
                settings.AUTH_USER_MODEL,
                models.CASCADE,
                blank=True,
                null=True,
                related_name="named_in_messages",
            ),
        ),
    ]
