from django.urls import path

from yooloo_site.desk import door, views

urlpatterns = [
    path("", views.overview, name="desk"),
    path("door/", door.door, name="desk_door"),
]
