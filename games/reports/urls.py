from django.urls import path, re_path

from games import codes
from games.reports import views

AT_A_TABLE = rf"^m/(?P<code>{codes.PATTERN})/"

urlpatterns = [
    re_path(rf"{AT_A_TABLE}report-line/$", views.line, name="report_line"),
    re_path(rf"{AT_A_TABLE}report-name/$", views.name, name="report_name"),
    re_path(rf"^clubs/(?P<code>{codes.CLUB_PATTERN})/report/$", views.member, name="club_report"),
    path("players/<str:name>/report/", views.player, name="report_player"),
]
