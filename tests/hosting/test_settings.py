"""Each setting is understood, or refused with its name and without its password."""

from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import ConnectionHandler

from yooloo_site import backends, environment


@pytest.fixture
def read(monkeypatch, tmp_path):
    readers = {
        "YOOLOO_PUBLIC_URL": environment.public_url,
        "YOOLOO_DEBUG": lambda: environment.switch("YOOLOO_DEBUG", default=False),
        "DATABASE_URL": lambda: backends.database(tmp_path),
        "YOOLOO_DATA_DIR": environment.data_dir,
        "REDIS_URL": backends.redis_url,
        "EMAIL_URL": lambda: backends.mail(site="cards.example.org"),
    }

    def read(name, value):
        monkeypatch.setenv(name, value)
        return readers[name]()

    return read


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("YOOLOO_PUBLIC_URL", "cards.example.org"),
        ("YOOLOO_PUBLIC_URL", "https://"),
        ("YOOLOO_PUBLIC_URL", "https://example.org/cards"),
        ("YOOLOO_PUBLIC_URL", "https://me:s3cret@example.org"),
        ("YOOLOO_PUBLIC_URL", "https://example.org:99999"),
        ("YOOLOO_PUBLIC_URL", "https://kärtchen.example"),
        ("YOOLOO_DEBUG", "perhaps"),
        ("DATABASE_URL", "mysql://me:s3cret@localhost/yooloo"),
        ("DATABASE_URL", "postgres://me:s3cret/x@localhost/yooloo"),
        ("DATABASE_URL", "postgres://me:s3cret@localhost"),
        ("DATABASE_URL", "sqlite://"),
        ("DATABASE_URL", "sqlite:///:memory:"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:s3cret#@localhost"),
        ("EMAIL_URL", "imap://me:s3cret@localhost"),
        ("EMAIL_URL", "smtp://"),
        ("EMAIL_URL", "smtp://me:s3cret@localhost?from=nobody"),
        ("EMAIL_URL", "smtp://localhost?from=a@example.org%0ABcc:b@example.org"),
    ],
)
def test_a_wrong_value_is_refused_with_a_remedy(read, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name}.*(Write it like|Set it to)") as error:
        read(name, value)
    assert "s3cret" not in str(error.value)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Cards.Example.org:443/", "https://cards.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        (" ", ""),
    ],
)
def test_the_public_address_is_spelled_as_browsers_send_it(read, typed, origin):
    assert read("YOOLOO_PUBLIC_URL", typed) == origin


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("YOOLOO_DATA_DIR", '"/srv/yooloo"', "quotation marks"),
        ("YOOLOO_DATA_DIR", "'data'", "quotation marks"),
        ("YOOLOO_DATA_DIR", "“data”", "quotation marks"),
        ("YOOLOO_DATA_DIR", 'data"', "quotation marks"),
        ("YOOLOO_DATA_DIR", "$HOME/yooloo", "nothing has filled in"),
        ("YOOLOO_DATA_DIR", "%APPDATA%/yooloo", "nothing has filled in"),
        ("YOOLOO_PUBLIC_URL", "'https://cards.example.org'", "quotation marks"),
        ("DATABASE_URL", '"postgres://me:s3cret@localhost/yooloo"', "quotation marks"),
        ("YOOLOO_DEBUG", '"off"', "quotation marks"),
    ],
)
def test_what_a_shell_would_have_replaced_is_named_and_makes_no_folder(
    read, monkeypatch, tmp_path, name, value, cause
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ImproperlyConfigured, match=f"^{name}.*{cause}") as error:
        read(name, value)
    assert "s3cret" not in str(error.value)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_may_have_an_apostrophe_in_its_name(read, tmp_path):
    assert read("YOOLOO_DATA_DIR", f"{tmp_path}/the Smiths'") == tmp_path / "the Smiths'"


def test_a_secret_key_keeps_its_quotation_marks(monkeypatch, tmp_path):
    monkeypatch.setenv("YOOLOO_SECRET_KEY", '"signed with these"')
    assert environment.secret_key(tmp_path) == '"signed with these"'


def test_a_database_url_keeps_its_password_and_options(read):
    config = read("DATABASE_URL", "postgresql://me:a%2Fb@db:6432/cards?sslmode=require")
    assert (config["PASSWORD"], config["PORT"], config["NAME"]) == ("a/b", 6432, "cards")
    assert config["OPTIONS"]["sslmode"] == "require"


@pytest.mark.parametrize(
    ("url", "port", "starttls", "tls"),
    [
        ("smtp://mail", 25, False, False),
        ("smtp://mail:587", 587, True, False),
        ("smtp://mail:465", 465, False, True),
        ("smtp+tls://mail", 587, True, False),
        ("smtp+tls://mail:2525", 2525, True, False),
        ("smtp+ssl://mail", 465, False, True),
        ("smtps://mail", 465, False, True),
        ("smtps://mail:587", 587, True, False),
    ],
)
def test_mail_is_encrypted_in_the_way_that_its_port_expects(read, url, port, starttls, tls):
    config = read("EMAIL_URL", url)
    assert [config[f"EMAIL_{name}"] for name in ("PORT", "USE_TLS", "USE_SSL")] == [
        port,
        starttls,
        tls,
    ]


@pytest.mark.parametrize(
    ("query", "sender"),
    [
        ("", "yooloo@cards.example.org"),
        ("?from=me@example.org", "me@example.org"),
        ("?from=me+cards@example.org", "me+cards@example.org"),
        ("?from=Card+Night+%3Cme+cards@example.org%3E", "Card Night <me+cards@example.org>"),
        ("?from=Card%20Night%20<me@example.org>", "Card Night <me@example.org>"),
    ],
)
def test_mail_comes_from_the_site_unless_the_owner_names_a_sender(read, query, sender):
    assert read("EMAIL_URL", f"smtp://mail{query}")["DEFAULT_FROM_EMAIL"] == sender


def test_an_empty_key_file_gets_a_key_that_then_stays(monkeypatch, tmp_path):
    monkeypatch.delenv("YOOLOO_SECRET_KEY")
    (tmp_path / "secret_key").touch()
    key = environment.secret_key(tmp_path)
    assert len(key) >= 50
    assert environment.secret_key(tmp_path) == key


def test_sqlite_has_a_move_on_disk_before_it_says_so(read, django_db_blocker):
    """On a connection with the site's own settings. The tests' one does not wait for the disk."""
    connection, full = ConnectionHandler({"default": read("DATABASE_URL", "")})["default"], 2
    with django_db_blocker.unblock(), closing(connection):
        assert connection.cursor().execute("PRAGMA synchronous").fetchone() == (full,)


def test_sqlite_asks_even_macos_to_put_each_commit_on_the_drive(read, django_db_blocker):
    database = ConnectionHandler({"default": read("DATABASE_URL", "")})["default"]
    with django_db_blocker.unblock(), closing(database), database.cursor() as cursor:
        pragmas = [
            cursor.execute(f"PRAGMA {name}").fetchone() for name in ("fullfsync", "synchronous")
        ]
    assert pragmas == [(1,), (2,)]  # on, and FULL
