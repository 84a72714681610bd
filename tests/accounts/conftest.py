import pytest

from tests.accounts.post_office import PostOffice


@pytest.fixture
def post(db, settings, clock):
    office = PostOffice()
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "http://testserver"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", office.port
    office.open()
    yield office
    office.close()
