"""The requests that the comparison leaves out could tell nothing that it does not see."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.game import text_of
from tests.routes.test_every_route import address
from tests.secrecy.asking import HAS_OWN_PARTS, HTMX, UNRELATED, paths_of, routes_that_could_tell


@pytest.fixture(params=["running", "finished"])
def game(club_table, request):
    game = club_table(rounds=10 if request.param == "running" else 1)
    game.play_round()
    assert game.match.state == ("playing" if request.param == "running" else "finished")
    return game


@pytest.fixture(params=["white", None])
def client(game, request):
    return game.client(request.param)


def test_unrelated_routes_read_no_more_of_the_game_than_the_form_for_a_new_match(game, client):
    def read_of_the_game(name):
        with CaptureQueriesContext(connection) as captured:
            client.get(address(name, game))
        statements = [query["sql"] for query in captured]
        return {sql for sql in statements if re.search(r'(FROM|JOIN) "(?!accounts_|django_)', sql)}

    frame = read_of_the_game("new")
    assert read_of_the_game("match") > frame
    assert [name for name in UNRELATED if read_of_the_game(name) - frame] == []


def test_all_but_a_few_routes_answer_htmx_with_a_piece_of_their_page(game, client):
    def markup(path, headers):
        text = text_of(client.get(path, headers=headers))
        text = re.sub(r"(</?h)\d", r"\1", text)  # a sheet's title is a level lower than a page's
        return " ".join(re.sub(r'csrfmiddlewaretoken"\s+value="\w+', "", text).split())

    first = {name: paths_of(name, game)[0] for name in routes_that_could_tell()}
    own = {name for name, path in first.items() if markup(path, HTMX) not in markup(path, {})}
    assert "match" in own
    assert own <= set(HAS_OWN_PARTS)
