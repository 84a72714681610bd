"""What release 1.0.0 stored in another shape, as rows to add to a copy of its database."""

NAMES = {5: "Sam", 6: "S\u0430m", 7: "Ivy", 8: "Una", 9: "Rex"}
SAM, DOUBLE, IVY, UNA, REX = NAMES
LOBBY, CHAIN = "/m/LLLLLL/", ["CCCCCC", "DDDDDD", "HHHHHH", "KKKKKK"]


def copy(database, table, where, **changes):
    """Adds rows like those that are there. A change is an SQL expression."""
    columns = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(str(changes.get(name, f'"{name}"')) for name in columns)
    database.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {where}")


def add_people(database):
    for pk, name in NAMES.items():
        names = {"username": repr(name), "username_key": repr(name.lower())}
        mail = {"email": f"'{name.lower()}@example.org'", "email_confirmed": pk != UNA}
        copy(database, "accounts_user", "id = 1", id=pk, **names, **(mail if pk >= IVY else {}))


def add_a_lobby(database):
    no_round = {"round_number": 0, "step": 0, "deadline": "NULL"}
    copy(database, "games_match", "id = 4", id=5, code="'LLLLLL'", state="'lobby'", **no_round)
    for user, colour, status, todo in [
        (1, "white", "seated", "wait"),
        (IVY, "blue", "invited", "answer"),
        (SAM, "", "declined", ""),
        (DOUBLE, "", "barred", ""),
    ]:
        seat = {"colour": repr(colour), "status": repr(status), "todo": repr(todo)}
        copy(database, "games_seat", "id = 4", id="NULL", match_id=5, user_id=user, **seat)
    database.execute(
        "INSERT INTO accounts_letter VALUES (1, 'LLLLLL:invitation', 'ivy@example.org', "
        "'From before', 'Come', 'http://localhost/', datetime(), datetime(), 0, ?)",
        [IVY],
    )


def add_half_a_deletion(database):
    """The account is gone, and its seat in a lobby of its own is still there."""
    gone = {"username": "'deleted:1'", "username_key": "'deleted:1'", "kind": "'deleted'"}
    copy(database, "accounts_user", "id = 1", id=10, is_active=0, **gone)
    copy(database, "games_match", "id = 5", id=6, code="'GGGGGG'")
    copy(database, "games_seat", "match_id = 5 AND user_id = 1", id="NULL", match_id=6, user_id=10)


def add_three_revenges(database):
    """Each, and the match before them, went as FFFFFF did."""
    rounds = "SELECT id FROM games_round WHERE match_id = 1"
    hands = f"SELECT id FROM games_hand WHERE round_id IN ({rounds})"
    for index, code in enumerate(CHAIN, start=1):
        shift = 1000 * index
        moved = {name: f"{name} + {shift}" for name in ("id", "match_id", "round_id", "seat_id")}
        moved["hand_id"] = f"hand_id + {shift}"
        before = shift - 999 if index > 1 else "NULL"
        copy(database, "games_match", "id = 1", code=repr(code), rematch_of_id=before, **moved)
        copy(database, "games_seat", "match_id = 1", **moved)
        copy(database, "games_round", "match_id = 1", **moved)
        copy(database, "games_hand", f"round_id IN ({rounds})", **moved)
        copy(database, "games_playedcard", f"hand_id IN ({hands})", **moved)


def add_all(database):
    add_people(database)
    add_a_lobby(database)
    add_half_a_deletion(database)
    add_three_revenges(database)
    database.execute("UPDATE games_seat SET asked_by_id = 3 WHERE id = 12")
