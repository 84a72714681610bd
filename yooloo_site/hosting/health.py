"""/healthz: whether this process can serve a match."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.models import Match
from yooloo_site.hosting import disks, faults
from yooloo_site.hosting.faults import Fault
from yooloo_site.hosting.patches import channel_layers

PATIENCE = 2  # seconds

# A thread apart, so that the answer need not wait for a database that hangs.
_prober = ThreadPoolExecutor(max_workers=1, thread_name_prefix="health")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    if fault := database():
        return HttpResponse(f"{fault}\n", status=503, content_type="text/plain")
    # Matches go on despite these, so a load balancer must not take the process away.
    worries = {"Redis unavailable": channel_layers.is_cut_off(), "disk nearly full": disk().is_low}
    found = ", ".join(worry for worry, is_so in worries.items() if is_so)
    return HttpResponse(f"degraded: {found}\n" if found else "ok\n", content_type="text/plain")


def disk(folder: Path | None = None) -> disks.Disk:
    return disks.of(folder or disks.sites_folder())


def database() -> Fault | None:
    """What keeps a move from being stored, if anything. Asking writes nothing."""
    probe = _prober.submit(_read_a_match)
    try:
        probe.result(PATIENCE)
    except (Error, TimeoutError) as error:
        probe.cancel()
        return faults.of(error)
    if connection.vendor == "sqlite" and disk().is_full:
        return Fault.DISK_FULL
    return faults.recent()


def _read_a_match() -> None:
    try:
        Match.objects.exists()
    finally:
        connection.close()
