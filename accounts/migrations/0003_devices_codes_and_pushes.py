import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_faces_and_addresses"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Code",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("device", "Device"),
                            ("recovery", "Recovery"),
                            ("reset", "Reset"),
                        ],
                        max_length=10,
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("browser", models.CharField(blank=True, max_length=20)),
                ("system", models.CharField(blank=True, max_length=20)),
                (
                    "seen_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Noted once a day."
                    ),
                ),
                ("push_endpoint", models.TextField(blank=True)),
                ("push_keys", models.JSONField(blank=True, default=dict)),
                (
                    "push_host",
                    models.TextField(blank=True, help_text="The name by which it knows this site."),
                ),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="letter",
            name="one_letter_a_topic",
        ),
        migrations.AddField(
            model_name="letter",
            name="names",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="letters_that_name_them",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="letter",
            name="path",
            field=models.TextField(blank=True, help_text="Where a tap on a push leads."),
        ),
        migrations.AddField(
            model_name="user",
            name="allows_double",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="user",
            name="email_key",
            field=models.TextField(blank=True, db_index=True, editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="mutes",
            field=models.ManyToManyField(
                blank=True, related_name="muted_by", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="name_key",
            field=models.TextField(
                blank=True, editable=False, help_text="For finding a part of it."
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="refuses",
            field=models.ManyToManyField(
                blank=True,
                help_text="Invitations.",
                related_name="refused_by",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="username_skeleton",
            field=models.TextField(
                editable=False,
                help_text="Empty if release 1.0.0 let a double in.",
                null=True,
                unique=True,
            ),
        ),
        migrations.AlterField(
            model_name="letter",
            name="address",
            field=models.EmailField(blank=True, max_length=254),
        ),
        migrations.AddField(
            model_name="code",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="codes",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="device",
            name="session",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="device",
                to="sessions.session",
            ),
        ),
        migrations.AddField(
            model_name="device",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="devices",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="letter",
            name="device",
            field=models.ForeignKey(
                blank=True,
                help_text="For a push, and no mail.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to="accounts.device",
            ),
        ),
        migrations.AddConstraint(
            model_name="letter",
            constraint=models.UniqueConstraint(
                condition=models.Q(("device", None)),
                fields=("user", "topic"),
                name="one_mail_a_topic",
            ),
        ),
        migrations.AddConstraint(
            model_name="letter",
            constraint=models.UniqueConstraint(fields=("device", "topic"), name="one_push_a_topic"),
        ),
        migrations.AddConstraint(
            model_name="code",
            constraint=models.UniqueConstraint(fields=("user", "kind"), name="one_code_a_kind"),
        ),
    ]
