"""What is asked in search of a secret: every route, so that a new one needs no thought."""

from tests.routes.test_every_route import OWNER_ONLY, READS, address

HTMX = {"HX-Request": "true"}
# `test_asking.py` proves these two lists. The first read no more of a match than any page's frame.
UNRELATED = ["rules", "manifest", "service_worker", "imprint", "privacy", "conduct", "new_club"]
UNRELATED += ["login", "signup", "device_sign_in", "device_link", "recover", "reset_link"]
UNRELATED += ["password_reset", "password_reset_confirm", "password_change", "delete_account"]
UNRELATED += ["confirm_email", "unsubscribe", "push_renewal", "check_address"]
# These answer htmx with something that their whole page does not hold.
HAS_OWN_PARTS = ("home", "open_matches", "leaderboard", "match", "tv", "club", "club_league")

# These turn everyone else away, so they are asked only when the viewer is an owner.
DESK = [name for name, statuses in READS.items() if statuses == OWNER_ONLY]

# What a route can be asked beyond its address.
ARGUMENTS = {
    "round": [{"number": number} for number in (1, 2)],
    "orders": [{"colour": colour} for colour in ("white", "blue", "red")],
    "habit": [{"colour": "blue"}],
    "player": [{"name": name} for name in ("Wanda", "Boris", "Rosa")],
}
QUERIES = {"round": ["?trick=9", "?trick=11"], "lines": ["?at=9"]}
# These choose among stored results, and a match has none until it is finished.
FILTERS = ["?result=won", "?result=lost", "?state=finished", "?state=running"]
OF_RESULTS = {
    "history": FILTERS,
    "history_json": FILTERS,
    "club": ["?scores=tonight", "?scores=all"],
}


def routes_that_could_tell():
    # The health check reads on a connection of its own, which waits for this one.
    return [name for name in READS if name not in (*UNRELATED, *DESK, "health")]


def paths_of(name, game):
    queries = (QUERIES | OF_RESULTS) if name in OF_RESULTS and game.match.is_finished else QUERIES
    return [
        address(name, game, **arguments) + query
        for arguments in ARGUMENTS.get(name, [{}])
        for query in ["", *queries.get(name, [])]
    ]


def every_request(game):
    """Each a path and its headers."""
    return [
        (path, headers)
        for name in routes_that_could_tell()
        for path in paths_of(name, game)
        for headers in ([{}, HTMX] if name in HAS_OWN_PARTS else [{}])
    ]
