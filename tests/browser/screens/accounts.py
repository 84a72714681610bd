"""The front pages, and those of an account."""

from django.utils.http import urlsafe_base64_encode
from playwright.sync_api import expect

from accounts import codes, notices, tokens
from accounts.models import Code, User
from tests.accounts.signing_in import PASSWORD, with_password
from tests.game import member


def account_screens(person, stranger, seats):
    dana = with_password(member("Dana"))
    person.sign_in(dana)
    for name, path in {
        "home": "/",
        "wrong-code": "/?code=nope",
        "home-installed": "/?installed",
        "new": "/new/",
        "rules": "/rules/",
        "sign-in": "/accounts/login/",
        "sign-up": "/accounts/signup/",
        "reset": "/accounts/reset/",
        "reset-expired": "/accounts/reset/x/y/",
        "recover": "/accounts/recover/",
        "code": "/accounts/code/",
        "code-scanned": f"/accounts/code/{codes.issue(dana, Code.Kind.DEVICE)}/",
        "reset-link": f"/accounts/recover/{codes.issue(dana, Code.Kind.RESET)}/",
        "empty-leaderboard": "/players/",
        "empty-profile": "/players/Dana/",
        "not-found": "/nowhere/",
    }.items():
        yield name, stranger.open(path)
    for name, path in {
        "account": "/accounts/",
        "password": "/accounts/password/",
        "delete": "/accounts/delete/",
        "recovery-code": "/accounts/recovery-code/",
        "empty-history": "/history/",
    }.items():
        yield name, person.open(path)
    yield "account-unfolded", person.open("/accounts/").unfold_all()
    person.open("/accounts/").page.locator(".stacked button").first.click()
    expect(person.page.locator("#id_password[required]")).to_be_visible()
    yield "add-device", person
    person.page.locator("#id_password").fill(PASSWORD)
    person.page.keyboard.press("Enter")
    expect(person.page.locator(".secret")).to_be_visible()
    yield "device-code", person
    person.open("/accounts/").page.locator("#id_username").fill("a/b")
    person.page.keyboard.press("Enter")
    expect(person.page.locator(".error")).to_be_visible()
    yield "account-refused", person

    address = {"email": "dana@example.org", "pending_email": f"{'dana' * 12}@example.org"}
    User.objects.filter(pk=dana.pk).update(email_confirmed=True, **address)
    dana.refresh_from_db()
    link = f"/accounts/confirm/{tokens.for_confirming(dana)}/"
    yield "confirm", person.open(link)
    uid, token = urlsafe_base64_encode(b"%d" % dana.pk), tokens.resetting.make_token(dana)
    yield "new-password", stranger.open(f"/accounts/reset/{uid}/{token}/")
    yield "unsubscribe", stranger.open(f"/accounts/unsubscribe/{tokens.for_unsubscribing(dana)}/")
    User.objects.filter(pk=dana.pk).update(is_staff=True, is_superuser=True)
    yield "admin-door", person.open("/admin/")
    yield "confirm-other-account", person.sign_in(member("W" * 29)).open(link)

    guest = User.objects.create_guest("Sam")
    person.sign_in(guest)
    yield "sign-up-as-guest", person.open("/accounts/signup/")
    yield "install", person.open("/accounts/devices/new/?install")
    person.page.locator("main .primary").click()
    expect(person.page.locator(".secret")).to_be_visible()
    yield "install-code", person
    for kind in notices.Kind:
        notices.tell(guest.devices.all(), kind, "W" * 30)
    yield "account-notices", person.open("/history/")
