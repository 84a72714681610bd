"""The site's own words, and where the owner writes them."""

from playwright.sync_api import expect

from accounts import site_words
from accounts.models import SiteText, User
from tests.accounts.signing_in import PASSWORD

TEXT = f"# Olga\nMain Street 1, [{'long' * 20}](example.org)\n\n- One\n- **Two**"
NAME, NOTICE = "/desk/words/", "/desk/words/notice/en/"


def words_screens(person, stranger, seats):
    owner = person.sign_in(User.objects.create_superuser("Olga", password=PASSWORD))
    field = owner.page.locator("#id_password, #id_name, #id_text")

    def send(text):
        """With any that it saves, the server reads all of its words again."""
        field.fill(text)
        with owner.page.expect_navigation():
            owner.page.locator("main .primary").click()

    owner.open(NOTICE)
    send(PASSWORD)
    field.fill("Half a thought")
    owner.page.reload()
    expect(field).to_have_value("Half a thought")
    site_words.write(SiteText.Kind.NAME, "W" * 30)
    site_words.write(SiteText.Kind.PRIVACY, TEXT, "de")
    send("Closed on **Monday**.")
    yield "desk-text", owner.open(NOTICE).unfold_all()
    yield "privacy", owner.open("/privacy/")
    yield "home-with-a-notice", stranger.open("/")
    yield "desk-words", owner.open(NAME)
    SiteText.objects.all().delete()
    send("")  # or the server would hold them for the next test's first seconds
