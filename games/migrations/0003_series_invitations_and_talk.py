import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_one_counter"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Line",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=200)),
                (
                    "place",
                    models.PositiveSmallIntegerField(
                        help_text="How many tricks its author had seen."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Script",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="script",
                        serialize=False,
                        to="games.seat",
                    ),
                ),
                (
                    "rounds",
                    models.JSONField(help_text="For each, ten cards and then any showdown picks."),
                ),
                (
                    "earlier",
                    models.JSONField(
                        default=list, help_text="Orders that the player may study first."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeatRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_own", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "answer",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("granted", "Granted"),
                            ("refused", "Refused"),
                            ("lapsed", "Lapsed"),
                        ],
                        max_length=10,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("length", models.PositiveIntegerField(default=1, help_text="How many matches.")),
            ],
            options={
                "verbose_name_plural": "series",
            },
        ),
        migrations.AddField(
            model_name="match",
            name="asked_at",
            field=models.DateTimeField(blank=True, help_text="The oldest open request.", null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="bench_size",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="clock_waits",
            field=models.BooleanField(default=False, help_text="Until everyone is at the table."),
        ),
        migrations.AddField(
            model_name="match",
            name="is_challenge",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="kind",
            field=models.CharField(
                choices=[("ordinary", "Ordinary"), ("daily", "Daily"), ("practice", "Practice")],
                default="ordinary",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="lines_said",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="series_number",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="match",
            name="talk",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="match",
            name="together",
            field=models.BooleanField(default=False, help_text="A tap turns a trick for everyone."),
        ),
        migrations.AddField(
            model_name="match",
            name="turn_at",
            field=models.DateTimeField(blank=True, help_text="A trick turns by itself.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="beat",
            field=models.CharField(
                blank=True,
                choices=[("easy", "Easy"), ("normal", "Normal"), ("hard", "Hard")],
                help_text="If they won, alone among such bots.",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="came_from",
            field=models.ForeignKey(
                blank=True,
                help_text="A page of theirs that shows this match's standings is brought along.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.match",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="double_of",
            field=models.ForeignKey(
                blank=True,
                help_text="Bots only.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="doubles",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="points",
            field=models.JSONField(blank=True, help_text="The score, round by round.", null=True),
        ),
        migrations.AlterField(
            model_name="match",
            name="rematch_of",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="revenges",
                to="games.match",
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="status",
            field=models.CharField(
                choices=[
                    ("seated", "Seated"),
                    ("absent", "Absent"),
                    ("left", "Left"),
                    ("removed", "Removed"),
                    ("replaced", "Replaced"),
                ],
                default="seated",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Ban",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bans",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bans",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BenchPlace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "next_since",
                    models.DateTimeField(blank=True, help_text="If they want a seat.", null=True),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bench",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bench_places",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "answer",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                            ("lapsed", "Lapsed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("answered_at", models.DateTimeField(blank=True, null=True)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="invitations_sent",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="games.match",
                    ),
                ),
                (
                    "to",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="seat",
            name="invitation",
            field=models.OneToOneField(
                blank=True,
                help_text="While it is open.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                to="games.invitation",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("beat__gt", "")), fields=["user", "beat"], name="ladder"
            ),
        ),
        migrations.AddField(
            model_name="line",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="lines",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="line",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="lines", to="games.match"
            ),
        ),
        migrations.AddField(
            model_name="seatrequest",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="requests",
                to="games.match",
            ),
        ),
        migrations.AddField(
            model_name="seatrequest",
            name="seat",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.seat",
            ),
        ),
        migrations.AddField(
            model_name="seatrequest",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seat_requests",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="series",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="matches",
                to="games.series",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["series", "series_number"], name="along_a_series"),
        ),
        migrations.AddConstraint(
            model_name="ban",
            constraint=models.UniqueConstraint(fields=("match", "user"), name="one_ban"),
        ),
        migrations.AddConstraint(
            model_name="benchplace",
            constraint=models.UniqueConstraint(fields=("match", "user"), name="one_bench_place"),
        ),
    ]
