"""/healthz: whether this process can serve a match."""

from concurrent.futures import ThreadPoolExecutor

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.models import Match
from yooloo_site.hosting.patches import channel_layers

PATIENCE = 2  # seconds

# A thread apart, so that the answer need not wait for a database that hangs.
_prober = ThreadPoolExecutor(max_workers=1, thread_name_prefix="health")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    probe = _prober.submit(_read_a_match)
    try:
        probe.result(PATIENCE)
    except (Error, TimeoutError):
        probe.cancel()
        return HttpResponse("database unavailable\n", status=503, content_type="text/plain")
    # Matches go on without Redis, so a load balancer must not take the process away for that.
    verdict = "degraded: Redis unavailable" if channel_layers.is_cut_off() else "ok"
    return HttpResponse(f"{verdict}\n", content_type="text/plain")


def _read_a_match() -> None:
    try:
        Match.objects.exists()
    finally:
        connection.close()
