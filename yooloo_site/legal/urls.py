from django.urls import path

from accounts.site_words import LEGAL_PAGES
from yooloo_site.legal import views

urlpatterns = [path(f"{kind}/", views.page, {"kind": kind}, kind.value) for kind in LEGAL_PAGES]
