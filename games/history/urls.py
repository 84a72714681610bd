from django.urls import path

from games.history import downloads, views

urlpatterns = [
    path("history/", views.match_list, name="history"),
    path("history.csv", downloads.history_csv, name="history_csv"),
    path("history.json", downloads.history_json, name="history_json"),
    path("players/", views.leaderboard, name="leaderboard"),
    path("players/<str:name>/", views.player, name="player"),
    path("accounts/data.json", downloads.account_data, name="account_data"),
]
