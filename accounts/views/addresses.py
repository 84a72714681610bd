"""Picking which of a laptop's addresses its links and QR codes carry."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import addresses, links


@require_POST
def pick(request: HttpRequest) -> HttpResponse:
    if not addresses.is_at_this_machine(request):
        raise PermissionDenied(_("Only someone at the computer that runs YooLoo can do that."))
    ip = request.POST.get("address", "")
    if ip in {address.ip for address in addresses.choices()}:
        addresses.pick(ip)
    else:
        messages.info(request, _("This computer no longer has that address. Pick another."))
    return redirect(links.onward(request) or "home")


@require_safe
def check(request: HttpRequest) -> HttpResponse:
    """Nobody touches a television, so it asks whether its QR code is still right."""
    if request.GET.get("link", "").startswith(addresses.shared_url(request, "/")):
        return HttpResponse(status=204)
    return HttpResponseClientRefresh()
