"""The switch for notifications, and a second device, in a real browser."""

import json

from accounts.models import Device
from games.table.live.consumers import SIGNED_OUT
from tests.accounts.push_service import KEYS
from tests.accounts.signing_in import PASSWORD, with_password
from tests.game import member

# Nothing here queues a push, so this endpoint is only ever stored.
SUBSCRIPTION = {"endpoint": "https://fcm.googleapis.com/fcm/send/stub", "keys": KEYS}
NO_PUSH_SERVICE = f"""
  window.asked = 0;
  Object.defineProperty(Notification, "permission", {{ get: () => asked ? "granted" : "default" }});
  Notification.requestPermission = async () => (asked++, "granted");
  PushManager.prototype.getSubscription = async () => null;
  PushManager.prototype.subscribe = async () => ({{ toJSON: () => ({json.dumps(SUBSCRIPTION)}) }});
"""


def test_permission_is_asked_only_from_the_button(visitor):
    ann = visitor(member("Ann"))
    ann.page.add_init_script(NO_PUSH_SERVICE)
    ann.open("/accounts/").sees("Turn on notifications")
    assert ann.page.evaluate("asked") == 0
    ann.press("Turn on notifications")
    ann.sees("This device gets notifications.")
    assert ann.page.evaluate("asked") == 1
    assert Device.objects.get().push_endpoint == SUBSCRIPTION["endpoint"]
    ann.press("Turn off notifications")
    ann.sees("Turn on notifications")
    assert Device.objects.get().push_endpoint == ""
    assert ann.page.evaluate("caches.keys()") == []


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
    laptop.open("/accounts/").press("Sign it out")
    laptop.sees("Signed out.")
    assert phone.page.evaluate("ending") == SIGNED_OUT
    assert "/accounts/login/" in phone.open("/accounts/").page.url
