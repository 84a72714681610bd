import pytest

from accounts import site_words


@pytest.fixture
def write(db):
    def write(kind, text, language="en"):
        site_words.write(kind, text, "" if kind == "name" else language)
        site_words.refresh()

    return write
