"""The site's own words, and where the owner writes them."""

from playwright.sync_api import expect

from accounts.models import User
from tests.accounts.signing_in import PASSWORD

TEXT = f"# Olga\nMain Street 1, [{'long' * 20}](example.org)\n\n- One\n- **Two**"
NOTICE, PRIVACY = "/desk/words/notice/en/", "/desk/words/privacy/de/"


def words_screens(visitor, seats):
    owner = visitor(User.objects.create_superuser("Olga", password=PASSWORD))
    field = owner.page.locator("#id_password, #id_name, #id_text")

    def send(path, text):
        owner.open(path)
        field.fill(text)
        with owner.page.expect_navigation():
            owner.page.locator("main .primary").click()

    send("/desk/words/", PASSWORD)
    owner.open(NOTICE)
    field.fill("Half a thought")
    owner.page.reload()
    expect(field).to_have_value("Half a thought")
    texts = {NOTICE: "Closed on **Monday**.", PRIVACY: TEXT, "/desk/words/": "W" * 30}
    for path, text in texts.items():
        send(path, text)
    yield "desk-words", owner
    yield "desk-text", owner.open(NOTICE).unfold_all()
    yield "privacy", owner.open("/privacy/")
    yield "home-with-a-notice", visitor().open("/")
    for path in texts:
        send(path, "")  # or the server would hold them for the next test's first seconds
