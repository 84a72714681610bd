import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import BROWSERS, QUIET
from tests.hosting.player import PASSWORD
from tests.hosting.programs import find

pytestmark = pytest.mark.servers


def test_the_admin_works_under_the_content_security_policy(new_site, new_player):
    chromium = find(*BROWSERS)
    site = new_site().start()
    command = ["createsuperuser", "--no-input", "--username", "Olga", "--email", "o@example.org"]
    site.run(*command, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    new_player(site).sign_up("Ann").host()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page, errors = browser.new_page(base_url=site.url, locale="en-GB"), []
        page.on("pageerror", errors.append)
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.goto("/admin/games/match/")
        page.get_by_label("Username").fill("Olga")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()

        page.get_by_label("Select all objects").check()
        page.get_by_label("Action:").select_option("end")
        page.get_by_role("button", name="Go").click()
        expect(page.get_by_text("is over.")).to_be_visible()

        page.goto("/admin/accounts/user/add/")
        page.goto("/admin/accounts/user/")
        page.get_by_role("link", name="Ann", exact=True).click()
        page.get_by_role("link", name="Set a new password").click()
        for field in ("password1", "password2"):
            page.locator(f"[name={field}]").fill(PASSWORD[::-1])
        page.get_by_role("button", name="Change password").click()
        expect(page.get_by_text("Password changed successfully.")).to_be_visible()
    assert errors == []
    assert site.log.read_text() == ""
