"""A match from its lobby to its revenge, and the pages that list it."""

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match, Pace, Seat
from games.table.actions import (
    bench,
    challenges,
    expiry,
    hosting,
    latecomers,
    leaving,
    lobby,
    revenge,
    talk,
)
from tests.browser.screens import LONG_NAMES, company
from tests.game import DOWN, SHIFTED, UP, Game

# Trick 1 starts a pot, white takes trick 2, and trick 10 goes to a showdown.
ORDERS = [
    [1, 9, 2, 3, 4, 5, 6, 7, 8, 10],
    [1, 2, 3, 5, 4, 9, 6, 8, 7, 10],
    [1, 2, 4, 3, 6, 5, 9, 7, 8, 10],
    [1, 3, 2, 7, 4, 5, 6, 9, 8, 10],
    [1, 3, 8, 2, 4, 6, 5, 7, 9, 10],
    [1, 4, 3, 2, 9, 5, 6, 8, 7, 10],
]


def table_screens(person, stranger, seats):
    users = company(seats)
    me, *others = users
    game = Game.create(users={me: users[me]}, start=False)
    person.sign_in(users[me])
    for colour in others[:-1]:
        lobby.join(game.code, users[colour], colour)
    yield "join", stranger.open(game.url)
    game.do(lobby.add_bot, me, "hard")
    yield "lobby", person.open(game.url)
    yield "lobby-unfolded", person.unfold_all()
    yield "look", person.open(game.url + "look/")
    yield "tv-lobby", stranger.open(game.url + "tv/")
    game.do(leaving.remove, me, game.stored.seats[-1].pk)
    lobby.join(game.code, users[others[-1]], others[-1])
    game.users = users
    game.do(lobby.start, me)
    orders = dict(zip(users, ORDERS, strict=False))

    game.lock(**{others[0]: orders[others[0]]})
    yield "first-sort", person.open(game.url)
    yield "tv-sorting", stranger.open(game.url + "tv/")
    game.lock(**orders)
    yield "reveal-start", person.open(game.url)
    for number, name in enumerate(("reveal-pot", "reveal-won"), start=1):
        person.page.locator("#stack button").click()
        expect(person.page.locator("#trick")).to_have_attribute("data-number", str(number))
        yield name, person
    stranger.open(game.url + "tv/")
    expect(stranger.page.locator("#trick")).to_have_attribute("data-number", "2")
    yield "tv-trick", stranger
    yield "watching", stranger.open(game.url)
    guests = Seat.objects.filter(user__in=[user for user in users.values() if user.is_guest])
    guests.update(seen_at=None)
    yield "lost-seats-at-a-trick", stranger.open(game.url)
    guests.update(seen_at=timezone.now())
    game.reveal()
    person.open(game.url).page.locator(".hand button").nth(6).click()
    yield "showdown", person
    yield "tv-showdown", stranger.open(game.url + "tv/")
    game.pick_only(**{colour: 7 + index // 2 for index, colour in enumerate(users)} | {me: 10})
    yield "reveal-showdown", person.open(game.url)
    game.reveal()
    yield "results", person.open(game.url)
    yield "tv-results", stranger.open(game.url + "tv/")
    game.move_on()

    User.objects.update(hints_seen=["slots"])
    game.lock(**{others[0]: DOWN})
    yield "sort", person.open(game.url)
    yield "tv-between", stranger.open(game.url + "tv/")
    for name, opener in (("study", ".strip a"), ("orders", "#all-orders"), ("menu", "#menu")):
        person.page.locator(opener).first.click()
        expect(person.page.locator("#sheet[open] .table")).to_be_visible()
        yield name, person
        person.page.keyboard.press("Escape")
    yield "menu-unfolded", person.open(game.url + "menu/").unfold_all()
    yield "rival", person.open(game.url + f"seats/{others[0]}/")
    yield "replay", person.open(game.url + "rounds/1/?trick=2")
    game.lock(**{me: UP})
    yield "waiting", person.open(game.url)
    game.lock(**dict.fromkeys(others[1:], SHIFTED))
    game.move_on()
    game.do(hosting.pause, me)
    yield "paused", person.open(game.url)
    game.do(hosting.resume, me)
    while game.match.is_playing:
        game.play_round(winner=list(users)[game.match.round_number * 7 // 3 % seats])
    yield "standings", person.open(game.url)
    yield "tv-standings", stranger.open(game.url + "tv/")
    new = Game(game.do(revenge.take_revenge, others[0]).table.match.code, users)
    yield "revenge-offered", person.open(game.url)
    yield "revenge-invited", person.open(new.url)
    yield "rival-with-a-past", person.open(new.url + f"seats/{others[0]}/")
    Game.create(users=users, pace=Pace.THREE_DAYS)
    Game.create(users=users, start=False)
    yield "inbox", person.open("/")
    yield "open-matches", person.open("/matches/")
    yield "history", person.open("/history/")
    yield "profile", person.open(f"/players/{users['yellow'].username}/")
    yield "leaderboard", person.open("/players/")
    leaving.end(new.code)
    (game := Game.create(users=users)).play_round()
    leaving.end(game.code)
    yield "abandoned", person.open(game.url)
    yield from _interruptions(person, users)
    yield from _challenges(person, stranger, users, game)


def _interruptions(person, users):
    me, host, *others = users
    game = Game.create(users={colour: users[colour] for colour in (host, *others)}, start=False)
    game.do(lobby.invite, host, users[me])
    yield "invited", person.open(game.url)
    game.users = {host: users[host], me: users[me], **game.users}
    game.do(lobby.join, me)
    yield "joined", person.open(game.url)
    game.do(lobby.start, host)
    game.do(hosting.hand_to_bot, host, game.stored.seat_of(users[me]).pk)
    yield "stand-in", person.open(game.url)

    game = Game.create(users={colour: users[colour] for colour in (me, host)}, bots=4)
    latecomers.ask_for_seat(game.code, users[others[-1]])
    yield "seat-wanted", person.open(game.url)

    game = Game.create(users=users)
    game.lock(**dict.fromkeys(users, UP) | {me: SHIFTED})
    game.move_on(host, *others)
    game.lock(**dict.fromkeys([host, *others], UP))
    Match.objects.filter(code=game.code).update(deadline=timezone.now())
    expiry.expire(game.code)
    yield "behind", person.open(game.url)

    game = Game.create(users={me: users[me]}, start=False)
    leaving.end(game.code)
    yield "closed", person.open(game.url)


def _challenges(person, stranger, users, played):
    me = next(iter(users))
    game = Game(played.do(revenge.take_revenge, me).table.match.code, users)
    yield "revenge-sort", person.open(game.url)
    yield "invitees", person.open(Game.create(users={me: users[me]}, start=False).url + "invitees/")
    yield "setup", person.open(game.url + "setup/")
    game.lock(**{me: UP})
    yield "challenge-waits", person.open(game.url)
    yield "nudge", person.open(game.url + "awaited/")
    game.do(hosting.go_on, me)

    guest = users["blue"]
    game = Game.create(users={me: users[me], "blue": guest}, bots=1, rounds=1)
    for name in LONG_NAMES[:3]:
        bench.sit_down(game.code, watcher := User.objects.create_guest(name), is_next=True)
        talk.say(game.stored, watcher, f"Who else played the 10? {name * 3}", 0)
    Seat.objects.filter(user=guest).update(seen_at=None)
    yield "lost-seat", stranger.open(game.url)
    person.open(game.url).page.locator("#talk").click()
    expect(person.page.locator("#sheet [data-line]")).to_have_count(3)
    yield "talk", person
    game.play_out()
    yield "bench-standings", person.open(game.url)
    yield "watched-standings", stranger.open(game.url)
    challenges.challenge(guest, [users[me]])
    yield "regular", person.open("/")
    yield "regular-unfolded", person.unfold_all()
    yield "rivalry", person.open(f"/history/?rival={guest.pk}")
    yield "own-profile", person.open("/profile/")
