"""What plots are made of: finding people and tables, and the taps of ordinary play."""

from tests.accounts.signing_in import PASSWORD
from tests.evenings.phone import Button, Form
from tests.game import UP


def any_table(evening, *, is_open=True):
    tables = [t for t in evening.tables if t.match.has_ended != is_open]
    return evening.rng.choice(tables[-3:]) if tables else None


def phones_at(evening, table):
    return [phone for phone in evening.phones if table.seat_of(phone.user)]


def host_of(evening, table, besides=None):
    host = evening.table_at(address(table)).host_besides(besides)
    return next((phone for phone in evening.phones if host and phone.user == host.user), None)


def address(table):
    return table.match.get_absolute_url()


def tap(evening, phone, where, name, **fields):
    return bool(phone) and evening.press(phone, evening.open(phone, where).button(name, **fields))


def move(evening, phone, table, *, locks=True):
    """Whatever leads on, up to the next lock. After a trick or two, most press "Reveal all"."""
    for _tap in range(13):
        page = evening.open(phone, address(table))
        reveals = [button for button in page.buttons if button.name == "reveal"]
        reveal = reveals and reveals[0 if evening.rng.random() < 0.25 else -1]
        button = page.button("next") or reveal
        button = button or (page.button("lock") if locks else None)
        if not evening.press(phone, button) or button.name == "lock":
            return


def play(evening, table=None):
    if table := table or any_table(evening):
        if table.match.in_lobby:
            if len(table.seats) == 2 and evening.rng.random() < 0.5:
                tap(evening, host_of(evening, table), address(table), "duel")
            while evening.table_at(address(table)).is_short:
                if not tap(evening, host_of(evening, table), address(table), "add-bot"):
                    break
            tap(evening, host_of(evening, table), address(table), "start")
        for phone in phones_at(evening, table):
            if evening.rng.random() < 0.92:
                move(evening, phone, table)
        if waiting := phones_at(evening, evening.table_at(address(table))):
            tap(evening, evening.rng.choice(waiting), address(table), "go-on")


def play_out(evening, table):
    for _round in range(5):
        if not (table := evening.table_at(address(table))).match.has_ended:
            play(evening, table)


def gather(evening, *, is_full_house=False):
    """Some come to the club's page, and press its main button."""
    rng = evening.rng
    come = (
        evening.phones[:8]
        if is_full_house
        else rng.sample(evening.phones[:9], rng.choice([3, 4, 9]))
    )
    pages = [evening.open(phone, evening.club) for phone in come]
    if not evening.press(come[-1], pages[-1].button("deal")):
        for phone in come[:4]:
            page = evening.open(phone, evening.club)
            evening.press(phone, page.button("join") or page.button("start"))
        if (table := evening.table_at(come[0].at)) and table.match.in_lobby:
            tap(evening, host_of(evening, table), address(table), "settings")


def open_a_lobby(evening, host, others, **settings):
    evening.press(host, host.open("/new/").button("new"))
    for phone in others:
        tap(evening, phone, host.at, "join")
    button = evening.open(host, host.at).button("settings")
    evening.send(host, button.address, button.fields | settings, button)


def distinct_people(evening, count):
    """Their phones. Someone who has signed in on a guest's phone has two."""
    phones = {phone.user: phone for phone in evening.phones if phone.user}
    return evening.rng.sample(list(phones.values()), count)


def a_victim(evening, at=None, *, guest=False):
    """A table with a round left to sort, its host's phone, and someone else's with their seat."""
    for _attempt in range(3):
        found = [
            (table, host, phone, table.seat_of(phone.user).pk)
            for table in ([evening.table_at(address(at))] if at else evening.tables)
            if table.match.is_playing and not (table.is_last_round_played or table.invited)
            if (host := host_of(evening, table))
            for phone in phones_at(evening, table)
            if phone.user != host.user and table.seat_of(phone.user).is_awaited
            if phone.user.is_guest or not guest
        ]
        if found:
            return evening.rng.choice(found)
        if at:
            break
        gather(evening)
        play(evening, evening.tables[-1])
    return None, None, None, None


def sort_in_secret(evening, phone, table):
    """A draft that nobody else could have, which they mostly lock as well."""
    move(evening, phone, table, locks=False)
    button = evening.open(phone, address(table)).button("lock")
    if button and button.fields["showdown"] == "0":
        fields = button.fields | {"cards": ",".join(map(str, evening.rng.sample(UP, 10)))}
        evening.send(phone, address(table) + "draft/", fields | {"time": 1})
        if evening.rng.random() < 0.7:
            evening.send(phone, button.address, fields, button)


def fill_in(evening, phone, name, **fields):
    path, user = f"/accounts/{name}/", phone.user
    form = next(b.form for b in phone.open(path).buttons if b.address.split("?")[0] == path)
    fields = form.fields | {"password": PASSWORD, **fields}
    evening.press(phone, Button(Form(path, "", False, fields), path, {}, ""))
    assert phone.user != user or user.is_guest != phone.user.is_guest, f"{name} did nothing"


def someone(evening, kind):
    """Not the club's organiser."""
    phones = [phone for phone in evening.phones[1:] if phone.user and phone.user.kind == kind]
    return evening.rng.choice(phones) if phones else None


def call_a_game_night(evening):
    league = evening.club + "league/"
    for phone in evening.phones[1:7]:
        evening.open(phone, league)
    return tap(evening, evening.phones[0], league, "deal-live")
