"""The switch and the service worker, in a real browser whose push service is a stand-in."""

import json

import pytest
from playwright.sync_api import expect

from accounts.models import Device
from tests.accounts.push_service import KEYS
from tests.game import member

ON, OFF = "This device gets notifications.", "Turn on notifications"
# Nothing here queues a push, so these endpoints are only ever stored.
ENDPOINT = "https://fcm.googleapis.com/fcm/send/stub-"
SUBSCRIPTION = f"""(number, key) => ({{
  options: {{ applicationServerKey: Uint8Array.from(
    atob(key.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt()).buffer }},
  toJSON: () => ({{ endpoint: "{ENDPOINT}" + number, keys: {json.dumps(KEYS)} }}),
  unsubscribe: async () => delete sessionStorage.serverKey,
}})"""
# As in Safari, asking with no tap is denied, whatever was answered before.
BROWSER = f"""{{
  const kept = sessionStorage, subscription = {SUBSCRIPTION};
  Object.defineProperty(Notification, "permission", {{ get: () => kept.permission ?? "default" }});
  Notification.requestPermission = async () =>
    window.event?.type === "click" ? (kept.permission = "granted") : "denied";
  PushManager.prototype.getSubscription = async () =>
    kept.serverKey ? subscription(kept.made, kept.serverKey) : null;
  PushManager.prototype.subscribe = async ({{ applicationServerKey }}) => {{
    if (kept.refuses) throw new DOMException("", "NotAllowedError");
    Object.assign(kept, {{ made: Number(kept.made ?? 0) + 1, serverKey: applicationServerKey }});
    return subscription(kept.made, kept.serverKey);
  }};
}}"""
# Only a real notification lets a worker focus or open a tab.
WORKER = f"""() => {{
  self.done = [];
  WindowClient.prototype.focus = async function () {{
    done.push("focus " + new URL(this.url).pathname);
    return this;
  }};
  clients.openWindow = async (address) => done.push("open " + new URL(address).pathname);
  PushManager.prototype.subscribe = async (options) =>
    ({SUBSCRIPTION})("renewed", options.applicationServerKey);
}}"""
HAPPEN = """([type, path]) => new Promise((waitUntil) => {
  const notification = { data: path, close() {} };
  dispatchEvent(Object.assign(new Event(type), { notification, waitUntil }));
}).then(() => done.splice(0))"""


@pytest.fixture
def ann(visitor):
    ann = visitor(member("Ann"))
    ann.page.add_init_script(BROWSER)
    ann.open("/accounts/").sees(OFF)
    assert ann.page.evaluate("Notification.permission") == "default"
    ann.press(OFF)
    ann.sees(ON)
    return ann


def subscription():
    return Device.objects.get().push_endpoint.removeprefix(ENDPOINT)


def returns(person, to_find):
    person.open("/accounts/").until(lambda: subscription() == to_find)


def worker_of(person):
    (worker,) = person.page.context.service_workers
    worker.evaluate(WORKER)
    return worker


def test_a_subscription_is_mended_with_no_tap_and_the_switch_says_when_it_cannot_be(ann):
    Device.objects.update(push_endpoint="", push_keys={})  # as after a new password
    returns(ann, to_find="1")
    ann.page.evaluate("delete sessionStorage.serverKey")  # the browser has dropped it
    returns(ann, to_find="2")
    Device.objects.update(push_endpoint="")  # the push service has
    returns(ann, to_find="3")
    ann.page.evaluate("sessionStorage.serverKey = 'AAAA'")  # it was made for another key
    returns(ann, to_find="4")
    ann.sees(ON)

    ann.page.evaluate("delete sessionStorage.serverKey; sessionStorage.refuses = true")
    ann.open("/accounts/").sees(OFF)
    expect(ann.page.locator("#devices .notes")).to_have_text("this device")
    ann.page.evaluate("sessionStorage.permission = 'denied'")
    returns(ann, to_find="")
    ann.sees("Notifications are blocked.")


def test_the_worker_renews_a_subscription_until_it_is_switched_off(ann):
    worker = worker_of(ann)
    worker.evaluate(HAPPEN, ["pushsubscriptionchange"])
    assert subscription() == "renewed"
    ann.press("Turn off notifications")
    ann.sees(OFF)
    worker.evaluate(HAPPEN, ["pushsubscriptionchange"])
    assert subscription() == ""
    assert ann.page.evaluate("caches.keys()") == []


def test_a_tap_on_a_notification_uses_an_open_tab_unless_that_is_at_another_table(ann, new_table):
    worker, one, other = worker_of(ann), new_table(), new_table()

    def tap(game):
        return worker.evaluate(HAPPEN, ["notificationclick", game.url])

    assert tap(one) == ["focus /accounts/"]
    expect(ann.page).to_have_url(one.url)
    assert tap(one) == [f"focus {one.url}"]
    assert tap(other) == [f"open {other.url}"]
