from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0006_one_seat_an_invitation")]

    operations = [migrations.RenameModel("Line", "ChatMessage")]
