from django.contrib import admin
from django.urls import include, path

from accounts.views import addresses
from yooloo_site import error_pages
from yooloo_site.hosting import health

urlpatterns = [
    path("", include("games.urls")),
    path("", include("games.history.urls")),
    path("accounts/", include("accounts.urls")),
    path("address/", addresses.check, name="check_address"),
    path("address/pick/", addresses.pick, name="pick_address"),
    path("admin/", admin.site.urls),
    path("healthz", health.health, name="health"),
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
