"""The notice and the legal pages, as visitors see them."""

from django.db import OperationalError, connection
from django.test import Client

from accounts import site_words
from accounts.models import SiteText
from tests.game import queries, words

GERMAN = {"Accept-Language": "de"}


def test_a_page_is_linked_everywhere_once_it_is_written(table, write):
    client = table.client("white")
    paths = ["/", "/accounts/", "/history/", "/nowhere/", table.url + "menu/"]
    assert not any("/imprint/" in client.get(path).text for path in paths)
    write("imprint", "Olga, **Main Street** 1")
    for path in paths:
        assert '<a href="/imprint/">Imprint</a>' in client.get(path).text, path
    assert "/conduct/" not in client.get("/").text
    assert "Olga, <strong>Main Street</strong> 1" in Client().get("/imprint/").text


def test_a_reader_gets_their_language_or_else_the_other_marked_as_such(write):
    write("conduct", "Sei nett.", "de")
    assert 'lang="de"><p>Sei nett.' in Client().get("/conduct/").text
    write("conduct", "Be kind.", "en")
    assert 'lang="en"><p>Be kind.' in Client().get("/conduct/").text
    assert "Sei nett." in Client().get("/conduct/", headers=GERMAN).text


def test_the_notice_is_on_the_home_page_alone(table, write):
    write("notice", "Closed on *Monday*.")
    for client in (Client(), table.client("white")):
        assert "Closed on <em>Monday</em>." in client.get("/").text
        assert "Monday" not in client.get("/rules/").text


def test_the_words_cost_a_page_no_query(table, write):
    client = table.client("white")
    client.get("/")
    before = queries(lambda: client.get("/"))
    for kind in SiteText.Kind:
        write(kind, "Something")
    assert queries(lambda: client.get("/")) == before


def test_what_another_process_has_saved_arrives_with_the_next_refresh(db):
    SiteText.objects.create(kind="name", text="Card Room")
    assert site_words.name() == "YooLoo"
    site_words.refresh()
    assert site_words.name() == "Card Room"


def test_an_error_page_has_the_words_while_the_database_is_down(table, write):
    write("name", "Card Room")
    write("imprint", "Olga")
    client = table.client("white")

    def fail(*query):
        raise OperationalError("unable to open database file")

    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        page = client.get("/history/")
    assert page.status_code == 503
    assert "Card Room" in words(page)
    assert "Imprint" in words(page)
