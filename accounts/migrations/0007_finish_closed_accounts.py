"""Earlier releases could stop halfway through a deletion or deactivation, and never went on."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def plan_jobs(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """For every closed account, since a job that finds nothing left changes nothing."""
    database, job = schema_editor.connection.alias, apps.get_model("accounts", "AccountJob")
    closed = apps.get_model("accounts", "User").objects.using(database).filter(is_active=False)
    jobs = [
        job(user_id=pk, kind="close", due_at=timezone.now())
        for pk in closed.values_list("pk", flat=True)
    ]
    job.objects.using(database).bulk_create(jobs, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_account_job")]

    operations = [migrations.RunPython(plan_jobs, migrations.RunPython.noop)]
