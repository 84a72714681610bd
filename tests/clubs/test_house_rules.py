from games.clubs.actions import evenings
from games.table.actions import duel
from tests.clubs.group import Group
from tests.clubs.league.league import Season
from tests.game import UP


def test_a_club_of_two_plays_duels_which_count_in_its_standings_and_records(db):
    club = Group("Ann", "Ben")
    club.gather()
    for name in ("Ann", "Ben"):
        code = evenings.start(club.stored, club.users[name]).code
    duel.play_duel(code, club.users["Ann"])
    assert "Running · Duel" in club.page("Ben")
    assert "Take a seat" not in club.page("Ben")
    club.tables[0].play_out(winner="blue")
    assert club.points() == {"Ben": 100, "Ann": 0}
    # Ben takes tricks 1 to 9 in each of ten rounds.
    assert {m.kind: m.points for m in club.scores().moments} == {"round": 45, "win": 350}
    assert evenings.start(club.stored, club.users["Ann"]).house_rules == ""


def test_a_pot_that_holds_only_a_thorn_is_no_record(db):
    club = Group("Ann", "Ben")
    club.gather()
    for name in ("Ann", "Ben"):
        code = evenings.start(club.stored, club.users[name]).code
    (game,) = club.tables
    game.post("white", "settings", rounds=1, pace=90, thorns="on")
    duel.play_duel(code, club.users["Ann"])
    game.lock(white=UP, blue=[2, 3, 4, 5, 6, 7, 8, 10, 9, 1])
    assert game.stored.latest.result.tricks[-1].score_cards == (-9, 10)
    game.move_on()
    assert {m.kind: m.points for m in club.scores().moments} == {"round": 27, "win": 35}


def test_a_league_with_thorns_deals_them_in_this_season_and_the_next(db, clock):
    league = Season(Group("Ann", "Ben", "Cy"), clock)
    league.start(length=1, thorns="on")
    assert "Thorns: Tricks 3, 6 and 9 cost points." in league.page("Ben")
    (game,) = league.club.tables
    league.play("Ann")
    assert sorted(seat.score for seat in game.stored.seats) == [0, 0, 19]
    assert league.points()["Ann"] == 100
    league.club.post("Ann", "league/another")
    assert (league.stored.edition, league.stored.house_rules) == (2, "thorns")


def test_a_league_match_names_its_league_and_does_not_seem_to_count_for_nothing(db, clock):
    league = Season(Group("Ann", "Ben", "Cy"), clock)
    league.start(thorns="on")
    (game,) = league.club.tables
    page = game.page(next(iter(game.users)))
    assert ("League match:" in page, "Winter league" in page) == (True, True)
    assert "Not rated" not in page
