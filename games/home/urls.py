from django.urls import path

from games.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("matches/", views.open_matches, name="open_matches"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]
