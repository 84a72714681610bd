from django.urls import path, re_path

from games import codes
from games.open_tables import views

urlpatterns = [
    path("tables/", views.open_tables, name="open_tables"),
    path("tables/find/", views.find, name="find_table"),
    re_path(rf"^m/(?P<code>{codes.PATTERN})/list/$", views.list_lobby, name="list_lobby"),
]
