from django.urls import include, path, re_path

from games import codes
from games.views import account, home, lobby, play, seats, sheets, table

at_a_table = [
    path("", table.match, name="match"),
    path("tv/", table.tv, name="tv"),
    path("menu/", sheets.menu, name="menu"),
    path("rounds/<int:number>/", sheets.study_round, name="round"),
    path("seats/", sheets.study_everyone, name="all_orders"),
    path("seats/<slug:colour>/", sheets.study_player, name="orders"),
    path("join/", lobby.join, name="join"),
    path("colour/", lobby.choose_colour, name="colour"),
    path("face/", lobby.choose_face, name="face"),
    path("add-bot/", lobby.add_bot, name="add_bot"),
    path("level/", lobby.set_level, name="level"),
    path("invite/", lobby.invite, name="invite"),
    path("start/", lobby.start, name="start"),
    path("revenge/", lobby.take_revenge, name="revenge"),
    path("draft/", play.draft, name="draft"),
    path("lock/", play.lock, name="lock"),
    path("reveal/", play.turn_over, name="reveal"),
    path("cursor/", play.cursor, name="cursor"),
    path("next/", play.next_round, name="next_round"),
    path("catch-up/", play.catch_up, name="catch_up"),
    path("leave/", seats.leave, name="leave"),
    path("remove/", seats.remove, name="remove"),
    path("hand-to-bot/", seats.hand_to_bot, name="hand_to_bot"),
    path("pause/", seats.pause, name="pause"),
    path("resume/", seats.resume, name="resume"),
    path("ask/", seats.ask, name="ask"),
    path("answer/", seats.answer, name="answer"),
]

urlpatterns = [
    path("", home.home, name="home"),
    re_path(rf"^m/(?P<code>{codes.PATTERN})/", include(at_a_table)),
    re_path(r"^[mM]/(?P<typed>[^/]+)(?:/(?P<screen>tv|TV))?/?$", table.mistyped, name="mistyped"),
    path("new/", lobby.new, name="new"),
    path("play/", lobby.play_against_bots, name="play_against_bots"),
    path("rules/", home.rules, name="rules"),
    path("manifest.webmanifest", home.manifest, name="manifest"),
    path("accounts/login/", account.SignIn.as_view(), name="login"),
    path(
        "accounts/reset/<uidb64>/<token>/",
        account.ChooseNewPassword.as_view(),
        name="password_reset_confirm",
    ),
    path("accounts/delete/", account.delete, name="delete_account"),
]
