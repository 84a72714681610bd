from django.contrib import admin
from django.urls import include, path

from accounts.views import addresses, push
from yooloo_site import error_pages
from yooloo_site.hosting import health

urlpatterns = [
    path("", include("games.home.urls")),
    path("", include("games.table.urls")),
    path("", include("games.history.urls")),
    path("", include("games.review.urls")),
    path("", include("games.open_tables.urls")),
    path("", include("games.reports.urls")),
    path("", include("yooloo_site.legal.urls")),
    path("clubs/", include("games.clubs.urls")),
    path("daily/", include("games.daily.urls")),
    path("accounts/", include("accounts.urls")),
    path("service-worker.js", push.service_worker, name="service_worker"),
    path("address/", addresses.check, name="check_address"),
    path("address/pick/", addresses.pick, name="pick_address"),
    path("desk/", include("yooloo_site.desk.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health.health, name="health"),
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
