from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from yooloo_site.hosting import faults, poolers


class HostingConfig(AppConfig):
    name = "yooloo_site.hosting"

    def ready(self) -> None:
        connection_created.connect(prepare_postgresql)


def prepare_postgresql(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    if connection.vendor != "postgresql":
        return
    poolers.adapt(connection)
    if faults.read_only_is_an_outage not in connection.execute_wrappers:
        # First, because `execute_wrapper` takes the last one off again when its block ends.
        connection.execute_wrappers.insert(0, faults.read_only_is_an_outage)
