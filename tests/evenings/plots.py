"""What people get up to. Each plot is a few taps that chance alone would seldom string together."""

from functools import partial

from games.clubs.models import ClubMatch
from tests.evenings.steps import (
    a_victim,
    address,
    any_table,
    call_a_game_night,
    distinct_people,
    fill_in,
    gather,
    host_of,
    move,
    open_a_lobby,
    phones_at,
    play,
    play_out,
    someone,
    sort_in_secret,
    tap,
)


def fiddle(evening):
    """Anyone presses anything, on any page that they could be looking at."""
    rng, table = evening.rng, any_table(evening, is_open=evening.rng.random() < 0.8)
    phone = rng.choice(evening.phones)
    places = [phone.at, evening.club, "/", "/history/", "/tables/"]
    places += [evening.club + rng.choice(["league/", "results/"])]
    if table:
        phone = rng.choice([phone, host_of(evening, table) or phone])
        sheets = ("", "", "", "menu/", "menu/", "setup/", "invitees/")
        places += [address(table) + sheet for sheet in sheets]
    if buttons := evening.offered(evening.open(phone, rng.choice(places))):
        name = rng.choice(sorted({button.name for button in buttons}))
        evening.press(phone, rng.choice([button for button in buttons if button.name == name]))


def mix(evening):
    """The tables of a deal are played out, and someone mixes them from the standings."""
    dealt = ClubMatch.objects.filter(is_dealt=True, ended_at=None).values_list("match", flat=True)
    if not dealt.exists():
        gather(evening, is_full_house=True)
    tables = [table for table in evening.tables if table.match.pk in dealt]
    for table in tables:
        play_out(evening, table)
    players = [(phone, table) for table in tables for phone in phones_at(evening, table)]
    for phone, table in players:
        move(evening, phone, table)
    if any(tap(evening, phone, address(table), "deal") for phone, table in players):
        evening.reached["mixed"] += 1


def meet_strangers(evening):
    """Three look for a table, and one takes a dislike to another. They play a round."""
    rng = evening.rng
    slow = {"slow": 1} if rng.random() < 0.3 else {}
    come = [*rng.sample(evening.phones[:9], 2), evening.someone_arrives()]
    for phone in come:
        tap(evening, phone, "/tables/", "find", **slow)
    evening.wait(seconds=20)
    if table := evening.table_at(come[-1].at):
        evening.reached.update(["started by itself"] * table.match.is_playing)
        play(evening, table)
        tap(evening, come[0], address(table) + "menu/", rng.choice(["refuse", "leave"]))


def turn_together(evening):
    """Three share one place in the round, which neither a return nor a late report may move."""
    host, *others = distinct_people(evening, 3)
    open_a_lobby(evening, host, others, rounds=3, together="on")
    tap(evening, host, host.at, "start")
    table = evening.table_at(host.at)
    come_back_while_tricks_turn(evening, table)
    report_late(evening, table)
    move(evening, host, table)


def play_a_duel(evening):
    """With thorns, by a challenge or in a lobby of their own. One of them may not stay."""
    rng, (host, rival) = evening.rng, distinct_people(evening, 2)
    terms = {"rounds": rng.choice([1, 3]), "thorns": "on"}
    if rival.user.is_member and rng.random() < 0.5:
        button = host.open(f"/challenge/?rival={rival.user.reference}").button("challenge", duel=1)
        button.form.fields |= terms
        evening.press(host, button)
    else:
        open_a_lobby(evening, host, [rival], **terms)
        tap(evening, host, host.at, "duel")
    table = evening.table_at(host.at)
    play(evening, table)
    if rng.random() < 0.4:
        phone, name = rng.choice([(host, "remove"), (host, "leave"), (rival, "leave")])
        tap(evening, phone, address(table) + "menu/", name)
    play_out(evening, table)


def take_revenge(evening):
    if table := any_table(evening, is_open=False):
        for phone in phones_at(evening, table):
            move(evening, phone, table)
            buttons = evening.offered(evening.open(phone, address(table)))
            if buttons and evening.rng.random() < 0.8:
                evening.press(phone, evening.rng.choice(buttons))


def lose_someone(evening, odds_of_leaving=0.3):
    """After a round, the host removes them or they leave. The others play the match out."""
    table, host, victim, seat = a_victim(evening)
    if victim:
        if table.match.is_forming:
            play(evening, table)
        menu = address(table) + "menu/"
        if evening.rng.random() < odds_of_leaving:
            tap(evening, victim, menu, "leave")
        else:
            tap(evening, host, menu, "remove", seat=seat)
        play_out(evening, table)


def give_a_seat_away(evening):
    table, host, victim, seat = a_victim(evening)
    if victim:
        sort_in_secret(evening, victim, table)
        tap(evening, host, address(table) + "menu/", "hand-to-bot", seat=seat)
        for _seat in range(3):  # the bots' own seats are given away first
            watcher = evening.someone_arrives()
            if tap(evening, watcher, address(table), "ask"):
                tap(evening, host, address(table), "answer", grant=1)
                evening.open(watcher, address(table))
            if not evening.table_at(address(table)).seat_of(victim.user):
                break
    return table


def lose_a_browser(evening):
    table, _host, victim, seat = a_victim(evening, guest=True)
    if victim:
        sort_in_secret(evening, victim, table)
        victim.lose_the_browser()
        evening.wait(seconds=50, asleep=[victim])
        if tap(evening, victim, address(table), "claim", seat=seat):
            for phone in [host_of(evening, table, seat), *phones_at(evening, table)]:
                tap(evening, phone, address(table), "answer", grant=1)
            evening.open(victim, address(table))


def come_back_while_tricks_turn(evening, at=None):
    table, host, victim, seat = a_victim(evening, at)
    if victim and tap(evening, host, address(table) + "menu/", "hand-to-bot", seat=seat):
        for phone in [phone for phone in phones_at(evening, table) if phone.user != victim.user]:
            move(evening, phone, table)
        table = evening.table_at(address(table))
        last = table.round(max(table.rounds_resolved, 1))
        if tap(evening, victim, address(table), "catch-up") and last.turned < last.tricks:
            evening.reached["came back to unturned tricks"] += 1


def report_late(evening, at=None):
    """A phone that was offline tells how far it has got."""
    table, _host, phone, _seat = a_victim(evening, at)
    if phone:
        place = {"round": table.seat_of(phone.user).round_number}
        evening.send(
            phone, address(table) + "cursor/", place | {"up_to": evening.rng.randint(1, 9)}
        )


def pause(evening):
    table, host, _other, _seat = a_victim(evening)
    if table and tap(evening, host, address(table) + "menu/", "pause"):
        let_time_pass(evening)
        tap(evening, host_of(evening, table), address(table), "resume")


def let_time_pass(evening):
    rng = evening.rng
    how_long = rng.choice([{"seconds": 6}] * 3 + [{"seconds": 50}, {"seconds": 200}] * 2)
    if rng.random() < 0.1:
        how_long = {"days": rng.choice([1, 1, 15])}
    evening.wait(asleep=rng.sample(evening.phones, 2), **how_long)


def sign_up(evening):
    if phone := someone(evening, "guest"):
        fill_in(evening, phone, "signup", username=f"New{phone.user.pk}")


def sign_in(evening):
    phone, other = someone(evening, "guest"), someone(evening, "member")
    if phone and other:
        guest, member = phone.user, other.user
        evening.merged.add(member.pk)
        fill_in(evening, phone, "login", username=member.name)
        evening.note_sign_in(guest, member)


def delete_an_account(evening):
    if phone := someone(evening, evening.rng.choice(["guest", "member"])):
        fill_in(evening, phone, "delete")


def organise(evening):
    """The organiser shares the office, and finds a guest again who has lost their browser."""
    organiser, members = evening.phones[0], evening.club + "members/"
    evening.press(organiser, evening.open(organiser, members).button("appoint"))
    tap(evening, organiser, evening.club + "results/", "strike")
    button = organiser.open(members).button("make-one")
    offered = button.form.choices["guest"] if button else []
    if guests := [
        phone for phone in evening.phones if phone.user and str(phone.user.pk) in offered
    ]:
        guest = evening.rng.choice(guests)
        lost = guest.user.pk
        guest.lose_the_browser()
        evening.press(guest, evening.open(guest, evening.club).buttons[0])
        button.form.fields |= {"guest": lost, "person": guest.user.pk}
        evening.press(organiser, button)


def play_a_matchday(evening):
    """Over days or live. The organiser starts a league if none is running."""
    organiser, league = evening.phones[0], evening.club + "league/"
    page = organiser.open(league + "new/")
    if (button := page.button("new")) and len(people := button.form.choices["people"]) > 2:
        settings = {"every": evening.rng.choice([0, 1, 7]), "length": 2, "table_size": 4}
        settings["thorns"] = evening.rng.random() < 0.3
        button.form.fields |= settings | {"people": people, "rounds": evening.rng.choice([1, 3])}
        evening.press(organiser, button)
    is_dealt = any(table.match.ends_by and table.match.is_playing for table in evening.tables)
    if not (is_dealt or call_a_game_night(evening)):  # as when someone is still playing
        evening.wait(hours=13, asleep=evening.phones)
        call_a_game_night(evening)
    for table in [t for t in evening.tables if t.match.ends_by and t.match.is_playing][:1]:
        play(evening, table)
        return table
    return None


# How often each happens in an evening.
PLOTS = {
    fiddle: 20,
    play: 4,
    gather: 2,
    mix: 1,
    meet_strangers: 1,
    play_a_duel: 1,
    take_revenge: 3,
    turn_together: 1,
    lose_someone: 1,
    give_a_seat_away: 2,
    lose_a_browser: 2,
    come_back_while_tricks_turn: 1,
    report_late: 1,
    pause: 1,
    organise: 1,
    play_a_matchday: 2,
    let_time_pass: 4,
    sign_up: 1,
    sign_in: 1,
    delete_an_account: 1,
}

# What a run must have seen, and the plot that brings it about if the evening has not.
MUST_HAPPEN = {
    "deal": gather,
    "mixed": mix,
    "pause": pause,
    "left": partial(lose_someone, odds_of_leaving=1),
    "started by itself": meet_strangers,
    "removed someone": partial(lose_someone, odds_of_leaving=0),
    "club points": lose_someone,
    "league points": play_a_matchday,
    "not from the start": give_a_seat_away,
    "claim": lose_a_browser,
    "sat down at a secret": lose_a_browser,
    "turned alone": play,
    "turned together": turn_together,
    "came back to unturned tricks": turn_together,
    "counted with duel": play_a_duel,
    "counted with thorns": play_a_duel,
    "revenge": take_revenge,
    "challenge": take_revenge,
    "signup": sign_up,
    "login": sign_in,
    "delete": delete_an_account,
    **dict.fromkeys(["appoint", "strike", "make-one"], organise),
}
