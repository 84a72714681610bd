from django.urls import path, re_path

from games import codes
from games.history import challenges, downloads, study, views

AT_A_SEAT = rf"^m/(?P<code>{codes.PATTERN})/seats/(?P<colour>[a-z]+)/"

urlpatterns = [
    path("history/", views.match_list, name="history"),
    path("history.csv", downloads.history_csv, name="history_csv"),
    path("history.json", downloads.history_json, name="history_json"),
    path("players/", views.leaderboard, name="leaderboard"),
    path("players/<str:name>/", views.player, name="player"),
    path("profile/", views.own_profile, name="own_profile"),
    path("challenge/", challenges.challenge, name="challenge"),
    path("practise/", challenges.practise, name="practise"),
    re_path(rf"{AT_A_SEAT}$", study.sheet, name="orders"),
    re_path(rf"{AT_A_SEAT}habit/$", study.hint, name="habit"),
]
