from django.urls import include, path, re_path

from games import codes
from games.clubs.league import views as league
from games.clubs.tv.views import tv
from games.clubs.views import organising, pages, results

at_a_club = [
    path("", pages.club, name="club"),
    path("tv/", tv, name="club_tv"),
    path("seat/", pages.seat, name="club_seat"),
    path("start/", pages.start, name="club_start"),
    path("deal/", pages.deal, name="club_deal"),
    path("call/", pages.call, name="club_call"),
    path("members/", organising.page, name="club_members"),
    path("leave/", organising.leave, name="club_leave"),
    path("remove/", organising.remove, name="club_remove"),
    path("let-back-in/", organising.let_back_in, name="club_let_back_in"),
    path("hand-over/", organising.hand_over, name="club_hand_over"),
    path("appoint/", organising.appoint, name="club_appoint"),
    path("dismiss/", organising.dismiss, name="club_dismiss"),
    path("make-one/", organising.make_one, name="club_make_one"),
    path("results/", results.page, name="club_results"),
    path("strike/", results.strike, name="club_strike"),
    path("league/", league.league, name="club_league"),
    path("league/new/", league.new, name="club_new_league"),
    path("league/matchdays/", league.matchday, name="club_matchday"),
    path("league/another/", league.another, name="club_league_another"),
    path("league/deal-live/", league.deal, name="club_league_deal"),
    path("league/enter/", league.enter, name="club_league_enter"),
    path("league/call-off/", league.call_off, name="club_league_call_off"),
    path("replace-link/", organising.replace_link, name="club_replace_link"),
    path("end-season/", organising.end_season, name="club_end_season"),
    path("delete/", organising.delete, name="club_delete"),
]

urlpatterns = [
    path("", pages.club_list, name="clubs"),
    path("new/", pages.new, name="new_club"),
    path("calendar/<token>.ics", league.feed, name="calendar"),
    re_path(rf"^(?P<code>{codes.CLUB_PATTERN})/", include(at_a_club)),
    re_path(
        r"^(?P<typed>[^/]{8,})(?:/(?P<screen>tv|TV))?/?$", pages.mistyped, name="club_mistyped"
    ),
]
