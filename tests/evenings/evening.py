"""An evening at a club, at which every request is checked."""

import re
from collections import Counter
from copy import deepcopy
from random import Random

from django.db import transaction
from django.db.models import Count, Max, Q
from django.utils import timezone

from accounts.models import User
from games.clubs.actions import members
from games.clubs.league import timekeeping
from games.clubs.models import Club, ClubMatch, Result
from games.models import Match, PlayedCard, Seat, SeatRequest
from games.table import sweeper
from games.table.actions import away
from games.table.live import presence
from games.table.projections.player_view import PlayerView
from games.table.records import tables_of
from tests.accounts.signing_in import PASSWORD, sign_in
from tests.evenings.log import MatchLog
from tests.evenings.phone import Phone
from tests.game import UP

MEMBERS, GUESTS = ("Ann", "Bo", "Cy", "Dee", "Eli"), ("Fay", "Gus", "Hal", "Ivy")
# What has no bearing on a table, or needs something typed that only a person knows.
NOT_PRESSED = {"language", "logout", "face", "mute", "on", "off", "dismiss", "practise", "play"}
NOT_PRESSED |= {"call", "nudge", "say", "react", "daily"}
NOT_PRESSED |= {"make-one"}  # `plots.organise` presses it, as it knows which two are one person


class Evening:
    def __init__(self, rng, clock, tried):
        self.rng, self.clock, self.tried = rng, clock, tried
        self.logs, self.story, self.reached = {}, [], Counter()
        self.phones = [Phone(name, n) for n, name in enumerate(MEMBERS + GUESTS, start=1)]
        for phone in self.phones[: len(MEMBERS)]:
            User.objects.create_user(phone.name, password=PASSWORD)
            sign_in(phone.client, phone.name)
        club = members.create(self.phones[0].user, "Thursdays")
        club.length, club.together = 3, rng.random() < 0.3
        club.save()
        self._club, self.since = club, timezone.now()
        self.tables, self.merged = [], set()
        self.heard = set()  # the seats that have shown a sign of life since time last passed
        for phone in self.phones[1:-1]:
            self.press(phone, self.open(phone, self.club).button(club.code))

    @property
    def club(self):
        """Its link, which is passed round whenever there is a new one."""
        self._club = Club.objects.filter(pk=self._club.pk).first() or self._club
        return self._club.get_absolute_url()

    # What a person can do

    def open(self, phone, address):
        page = phone.open(address)
        self._check_page(phone, page)
        if heard := set(presence.take_heard()) - self.heard:
            away.mark_present(heard)
            self.heard |= heard
        # To press all buttons at every step would take hours, so each is tried once a situation.
        stage = page.pulse.get("data-stage", "").split("-")[0]
        for button in self.offered(page):
            match = (table := self.table_at(button.address)) and table.match
            state = match and (match.state, match.clock_state, "duel" in match.house_rules)
            situation = (button.name, *button.own, stage, state)
            if situation not in self.tried:
                self.tried.add(situation)
                self._try(phone, button)
        return page

    def offered(self, page):
        is_play = ("/m/", "/clubs/", "/challenge/", "/tables/")
        found = [b for b in page.buttons if b.address.startswith(is_play)]
        return [b for b in found if b.name not in NOT_PRESSED and b.fields.get("username") != ""]

    def press(self, phone, button):
        """It must work, since the page has only just offered it. Returns whether there was one."""
        if button is None:
            return False
        fields = self._fill_in(phone, button, self.rng)
        response, refusal = self.send(phone, button.address, fields, button)
        assert not refusal or self._may_refuse(response, refusal), (button.address, refusal)
        self.reached[button.name] += 1
        if self.rng.random() < 0.15:
            stored = self._what_counts()
            phone.send(button.address, fields)
            assert self._what_counts() == stored, "twice was not once"
        if response.status_code == 302:
            phone.at = response.url
        return True

    def send(self, phone, address, fields, button=None):
        """Any request, offered or not."""
        actor = phone.user
        said = {name: value for name, value in fields.items() if name != "csrfmiddlewaretoken"}
        self.story.append(f"{phone.name} ({actor and actor.pk}) {address} {said}")
        response, refusal = phone.send(address, fields)
        if address.startswith("/accounts/"):  # which may sign other phones out
            for each in self.phones:
                vars(each).pop("user", None)
        if not refusal and address.startswith("/m/"):
            self._note_move(address, fields, actor)
        self._check_tables(actor and actor.pk, None if refusal else button)
        return response, refusal

    def wait(self, asleep=(), **how_long):
        self.story.append(f"{how_long} pass, with {[phone.name for phone in asleep]} asleep")
        self.clock.jump(**how_long)
        self.heard.clear()
        if how_long.keys() != {"seconds"}:
            self.since = timezone.now()
        away.mark_away()
        awake = [(self.table_at(p.at), p.user) for p in self.phones if p not in asleep]
        seats = [table.seat_of(user) for table, user in awake if table]
        away.mark_present([seat.pk for seat in seats if seat])
        for table in self.tables:
            if table.match.turns_together:
                for number in range(1, table.match.round_number + 1):
                    self.logs[table.match.code].turned[number] = 1 + self._turned(table, number)
        sweeper.advance_due_matches()
        timekeeping.advance_due_leagues()
        self._check_tables(None, None)

    def someone_arrives(self):
        number = len(self.phones) + 1
        self.phones.append(Phone(f"Late {number}", number))
        return self.phones[-1]

    def table_at(self, address):
        return next((t for t in self.tables if f"/m/{t.match.code}/" in address), None)

    # What must hold

    def _check_page(self, phone, page):
        table = self.table_at(page.path)
        if not (table and page.pulse):
            return
        log, user = self.logs[table.match.code], phone.user
        hand = ",".join(re.findall(r'aria-label="Slot \d+: card (\d+)"', page.text))
        for (number, showdown, seat, cards), author in log.secrets.items():
            is_open = table.match.round_number == number and table.latest.showdown == showdown
            if is_open and not showdown and (user is None or user.pk not in author):
                assert cards not in page.response.text + hand, "a secret was shown"
                if (own := table.seat_of(user)) and own.pk == seat:
                    self.reached["sat down at a secret"] += 1
        if table.match.is_playing:
            place = int(page.pulse["data-round"]), int(page.pulse["data-revealed"])
            assert place[1] <= log.turned[place[0]], "a page shows a trick that nobody has turned"

    def _check_tables(self, actor, button):
        judged = [code for code, log in self.logs.items() if log.is_judged]
        earlier = {table.match.code: table for table in self.tables}
        fresh = tables_of(Match.objects.filter(~Q(code__in=judged), kind="ordinary").order_by("pk"))
        self.tables = list((earlier | {table.match.code: table for table in fresh}).values())
        for table in fresh:
            match = table.match
            log = self.logs.get(match.code) or self.logs.setdefault(match.code, MatchLog(table))
            log.follow(table, actor, button)
            self.reached[match.state] += 1
            if match.is_finished:
                is_seen = log.turned[match.length] >= 10
                assert is_seen or not button or button.name != "catch-up", "the end was given away"
                self.reached.update(log.judge(table))
            elif match.was_given_up:
                log.is_judged = True
                assert not table.invited
            else:
                self._check_open_table(table, earlier.get(match.code), log)
        self._check_that_nobody_sits_twice(fresh)

    def _check_open_table(self, table, before, log):
        match = table.match
        assert match.due_at, "nothing will ever move this match"
        assert table.opener, "nobody can move this match"
        assert bool(table.host) == match.has_host
        if match.waits_for_strangers:
            assert match.is_listed
            assert len(table.present) < 3 or match.deadline, "three wait, and nothing starts"
            assert not User.objects.filter(seats__match=match, refuses__seats__match=match).exists()
        assert not (table.invited and match.deadline), "a clock runs against an invitee"
        if before and _shown(before) != _shown(table):
            assert match.version > before.match.version, "open pages are not told of a change"
        if match.is_playing:
            fewest, most = (2, 2) if "duel" in match.house_rules else (3, 6)
            assert (1 if match.is_forming else fewest) <= len(table.seats) <= most
            is_awaited = any(seat.todo in ("move", "answer") for seat in table.people)
            assert is_awaited or (match.waits_for_strangers and table.is_short)
            tv = PlayerView(table, None)
            assert tv.revealed <= log.turned[tv.round_number], "the TV shows a trick too early"

    def _check_that_nobody_sits_twice(self, tables):
        """A match over days, or one left lying, keeps nobody from an evening.

        A guest who signs in keeps their seat, even if their account plays at the next table.
        """
        clubs = set(ClubMatch.objects.filter(ended_at=None).values_list("match", flat=True))
        seated = Counter(
            seat.user_id
            for table in tables
            if table.match.pk in clubs and table.match.created_at >= self.since
            for seat in (() if table.match.is_slow else table.people)
            if not seat.is_invited and seat.user_id not in self.merged
        )
        assert max(seated.values(), default=0) <= 1, "someone sits at two of the club's tables"

    def _try(self, phone, button):
        cookies, fields = deepcopy(phone.client.cookies), self._fill_in(phone, button, Random(0))
        with transaction.atomic():
            response, refusal = phone.send(button.address, fields)
            assert not refusal or self._may_refuse(response, refusal), (button.address, refusal)
            transaction.set_rollback(True)
        phone.client.cookies = cookies

    def _may_refuse(self, response, refusal):
        """A limit may, and so may a choice among settings.

        The list of open tables is the same for everyone, so it also offers what one may not have.
        """
        causes = ("“Just for fun” stays", "Try again in", "one refuses the other")
        if response.wsgi_request.POST.get("table"):
            causes += ("cannot join it again", "another of the club’s tables")
        return response.status_code == 429 or any(cause in refusal for cause in causes)

    def _what_counts(self):
        models = (Match, Seat, PlayedCard, SeatRequest, Result)
        return [model.objects.aggregate(Count("pk"), Max("pk")) for model in models]

    # What the test knows

    def _fill_in(self, phone, button, rng):
        fields = dict(button.fields)
        if "name" in fields:
            fields["name"] = phone.name
        if button.name == "lock" and fields["showdown"] != "0":
            fields["cards"] = rng.choice([9, 10])
        elif button.name == "lock":
            fields["cards"] = ",".join(map(str, UP if rng.random() < 0.3 else rng.sample(UP, 10)))
        elif button.name == "settings":
            pace = rng.choice([0, 30, 30, 90, 24 * 60 * 60])
            odds = {"together": 0.4, "for_fun": 0.1, "thorns": 0.3}
            switches = {
                name: rng.random() < odds[name] for name in button.form.choices if name in odds
            }
            fields |= {"rounds": rng.choice([1, 3, 3]), "pace": pace, **switches}
        elif button.form.sends_itself:
            fields |= {name: rng.choice(values) for name, values in button.form.choices.items()}
        return fields

    def _note_move(self, address, fields, actor):
        code, action = address.split("/")[2:4]
        if not (log := self.logs.get(code)):
            return
        if action in ("lock", "draft") and fields["cards"] != ",".join(map(str, UP)):
            place = (int(fields[name]) for name in ("round", "showdown", "seat"))
            log.secrets[*place, fields["cards"]] = {actor.pk}
        elif action in ("reveal", "cursor"):
            table, number = self.table_at(address), int(fields["round"])
            self.reached["turned together" if table.match.turns_together else "turned alone"] += 1
            wanted = int(fields.get("up_to") or table.round(number).tricks)
            if not table.match.turns_together or wanted == self._turned(table, number) + 1:
                log.turned[number] = max(log.turned[number], wanted)

    def _turned(self, table, number):
        return max((hand.revealed for hand in table.round(number).hands.values()), default=0)

    def note_sign_in(self, guest, member):
        for log in self.logs.values():
            has_moved = not Seat.objects.filter(match__code=log.code, user=guest).exists()
            if has_moved and guest.pk in (log.starters or {}):  # though they had lost their seat
                log.starters[member.pk] = log.starters.pop(guest.pk)
            for authors in [authors for authors in log.secrets.values() if guest.pk in authors]:
                authors.add(member.pk)


def _shown(table):
    """What an open page shows besides checkmarks."""
    match = table.match
    seats = [(s.user_id, s.colour, s.level, s.status, s.is_invited) for s in table.seats]
    return match.in_lobby, match.length, match.pace, match.clock, match.bench_size, seats
