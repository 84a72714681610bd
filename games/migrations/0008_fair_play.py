import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_chat_message"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Participation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "as_member",
                    models.BooleanField(help_text="Whether they had an account when it began."),
                ),
                ("first_round", models.PositiveSmallIntegerField()),
                (
                    "last_round",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="If they went.", null=True
                    ),
                ),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[("left", "Left"), ("removed", "Removed")],
                        max_length=10,
                    ),
                ),
                (
                    "when_removed",
                    models.JSONField(blank=True, help_text="Each seat's total then.", null=True),
                ),
                (
                    "when_removing",
                    models.JSONField(default=list, help_text="The same, at each removal."),
                ),
            ],
        ),
        migrations.RemoveIndex(
            model_name="seat",
            name="inbox_and_record",
        ),
        migrations.AddField(
            model_name="hand",
            name="inherited",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="How many cards were locked when the seat changed hands.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="clock_state",
            field=models.CharField(default="none", max_length=10),
        ),
        migrations.AddField(
            model_name="match",
            name="for_fun",
            field=models.BooleanField(default=False, help_text="It counts for nobody."),
        ),
        migrations.AddField(
            model_name="match",
            name="paused_with",
            field=models.DurationField(blank=True, help_text="The time that is left.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="counted_rank",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="For wins and records. Empty if the match does not count.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="cut_short_by",
            field=models.CharField(
                blank=True,
                choices=[
                    ("white", "White"),
                    ("blue", "Blue"),
                    ("yellow", "Yellow"),
                    ("purple", "Purple"),
                    ("red", "Red"),
                    ("green", "Green"),
                ],
                help_text="Who stopped waiting for them early.",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="ready_at",
            field=models.DateTimeField(
                blank=True, help_text="They agreed to play live.", null=True
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="remark",
            field=models.CharField(
                blank=True, help_text="Why it does not count so.", max_length=10
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="deadline",
            field=models.DateTimeField(blank=True, help_text="While the clock runs.", null=True),
        ),
        migrations.AlterField(
            model_name="match",
            name="state",
            field=models.CharField(
                choices=[
                    ("lobby", "Lobby"),
                    ("challenge", "Challenge"),
                    ("forming", "Forming"),
                    ("playing", "Playing"),
                    ("finished", "Finished"),
                    ("abandoned", "Abandoned"),
                    ("closed", "Closed"),
                ],
                default="lobby",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=["user", "todo", "rank", "counted_rank"], name="inbox_and_record"
            ),
        ),
        migrations.AddField(
            model_name="participation",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participations",
                to="games.match",
            ),
        ),
        migrations.AddField(
            model_name="participation",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participations",
                to="games.seat",
            ),
        ),
        migrations.AddField(
            model_name="participation",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="participations",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
