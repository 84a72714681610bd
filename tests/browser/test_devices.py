"""A second device, and an iPhone's home screen, in a real browser."""

import re

from playwright.sync_api import expect

from accounts.models import User
from games.table.live.consumers import SIGNED_OUT
from tests.accounts.signing_in import PASSWORD, with_password
from tests.game import member

IPHONE_SAFARI = (
    "navigator.standalone = false; delete window.PushManager; delete window.Notification"
)
# The first tap has run out by the time the file is there.
IPHONE_HOME_SCREEN = """
  navigator.standalone = true;
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => {
    if ((window.taps = (window.taps ?? 0) + 1) === 1) throw new DOMException("", "NotAllowedError");
    window.shared = [file.name, file.type, JSON.parse(await file.text()).format];
  };
"""


def test_a_guest_is_offered_a_code_before_installing_and_arrives_as_themselves(visitor):
    safari, home_screen = visitor(User.objects.create_guest("Sam")), visitor()
    safari.page.add_init_script(IPHONE_SAFARI)
    safari.open("/accounts/").press("Show me how")
    safari.press("Get my code")
    safari.sees("Add to Home Screen")
    home_screen.open("/")
    expect(home_screen.link("Use a code")).to_be_hidden()
    manifest = home_screen.page.locator("link[rel=manifest]").get_attribute("href")
    home_screen.open(home_screen.page.request.get(manifest).json()["start_url"])
    home_screen.press("Use a code")
    home_screen.page.locator("[name=code]").fill(safari.page.locator(".secret").inner_text())
    home_screen.press("Sign in on this device")
    home_screen.sees("You are signed in as Sam.")


def test_on_an_iphones_home_screen_a_download_goes_to_the_share_sheet(visitor):
    ann, requests = visitor(member("Ann")), []
    ann.page.add_init_script(IPHONE_HOME_SCREEN)
    ann.open("/accounts/").page.on("request", lambda request: requests.append(request))
    link = ann.page.get_by_text("Download your data")
    link.dispatch_event("click")
    ann.sees("Your file is ready.")
    link.dispatch_event("click")
    ann.until(lambda: ann.page.evaluate("window.shared"))
    assert ann.page.evaluate("shared") == ["yooloo-account.json", "application/json", 1]
    assert [each.resource_type for each in requests if "data.json" in each.url] == ["fetch"]


def test_sound_and_zone_outlast_every_cookie_that_a_script_has_set(table, seated):
    me = seated(table, "white", timezone_id="Asia/Calcutta")
    me.press("Sound")
    me.confirm()
    me.page.context.clear_cookies(name=re.compile("^new-"))
    me.open(table.url)
    expect(me.button("Sound")).to_have_attribute("aria-pressed", "true")
    names = {cookie["name"] for cookie in me.page.context.cookies()}
    assert names & {"zone", "new-zone"} == {"zone"}


def test_a_second_device_gets_in_by_the_code_and_loses_its_socket_when_signed_out(visitor):
    laptop, phone = visitor(with_password(member("Ann"))), visitor()
    laptop.open("/accounts/").press("Add a device")
    laptop.fill("Password", PASSWORD)
    laptop.press("Add a device")
    code = laptop.page.locator(".secret").inner_text()
    phone.open(f"/accounts/code/{code}/").press("Sign in on this device")
    phone.sees("You are signed in as Ann.")
    phone.open("/rules/")
    phone.page.evaluate("""() => new Promise((opened) => {
      const socket = new WebSocket(`ws://${location.host}/ws/inbox/`);
      window.ending = new Promise((closed) => { socket.onclose = ({ code }) => closed(code); });
      socket.onopen = opened;
    }).then(() => null)""")
    laptop.open("/accounts/").unfold("Signed in on 2 devices")
    laptop.press("Sign it out")
    laptop.sees("Signed out.")
    assert phone.page.evaluate("ending") == SIGNED_OUT
    assert "/accounts/login/" in phone.open("/accounts/").page.url
