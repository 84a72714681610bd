"""Someone's browser, without scripts. It knows of a page only what the page says."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from html.parser import HTMLParser

from django.contrib import messages
from django.contrib.auth import get_user
from django.test import Client

from tests.game import without_spoilers, words

# All that can be pressed or tells the page's place. The parser is slow, so it gets no more.
FORMS_AND_PULSE = re.compile(r'(?s)<form\b.*?</form>|<\w+\s+id="pulse"[^>]*>')


@dataclass
class Form:
    action: str
    question: str
    sends_itself: bool
    fields: dict = field(default_factory=dict)
    choices: dict = field(default_factory=dict)  # the values that each field offers
    buttons: list = field(default_factory=list)


@dataclass
class Button:
    form: Form
    address: str
    own: dict  # its name and value
    question: str

    @property
    def name(self):
        """The last part of its address, such as "lock" or "deal"."""
        return self.address.rstrip("/").rsplit("/", 1)[1]

    @property
    def code(self):
        return self.address.split("/")[2] if self.address.startswith("/m/") else None

    @property
    def fields(self):
        return self.form.fields | self.own


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.response, self.path = response, response.request["PATH_INFO"]
        self.text = without_spoilers(response.text)
        self.buttons, self.pulse, self._form, self._select = [], {}, None, None
        self.feed("".join(FORMS_AND_PULSE.findall(self.text)))

    def handle_starttag(self, tag, pairs):
        has, form = dict(pairs), self._form
        if has.get("id") == "pulse":
            self.pulse = has
        if tag == "form" and has.get("method") == "post" and "hidden" not in has:
            sends_itself = has.get("hx-trigger") == "change"
            self._form = Form(has.get("action", self.path), has.get("hx-confirm", ""), sends_itself)
        elif not form or "disabled" in has:
            return
        elif tag == "button" and has.get("type", "submit") == "submit":
            own = {has["name"]: has.get("value", "")} if "name" in has else {}
            question = has.get("hx-confirm", form.question)
            form.buttons.append(Button(form, has.get("formaction", form.action), own, question))
        elif tag == "select":
            self._select = has["name"]
        elif tag == "option":
            is_first = self._select not in form.choices
            self._offer(self._select, has.get("value", ""), "selected" in has or is_first)
        elif tag == "input" and has.get("type") in ("radio", "checkbox") and "name" in has:
            self._offer(has["name"], has.get("value", "on"), "checked" in has)
        elif tag == "input" and "name" in has:
            form.fields[has["name"]] = has.get("value", "")

    def _offer(self, name, value, is_chosen):
        self._form.choices.setdefault(name, []).append(value)
        if is_chosen:
            self._form.fields[name] = value

    def handle_endtag(self, tag):
        if tag == "form" and (form := self._form):
            implied = [Button(form, form.action, {}, "")] if form.sends_itself else []
            self.buttons += form.buttons or implied
            self._form = None

    def button(self, name, **fields):
        wanted = {key: str(value) for key, value in fields.items()}.items()
        return next(
            (b for b in self.buttons if b.name == name and wanted <= b.fields.items()), None
        )


class Phone:
    def __init__(self, name, number):
        self.name, self.at = name, "/"
        self.client = Client(REMOTE_ADDR=f"192.0.2.{number}")

    def lose_the_browser(self):
        self.client = Client(**self.client.defaults)
        vars(self).pop("user", None)

    @cached_property
    def user(self):
        user = get_user(self.client)
        return user if user.is_authenticated else None

    def open(self, address):
        response = self.client.get(address, follow=True)
        assert response.status_code in (200, 403, 404), words(response)
        page = Page(response)
        self.at = page.path
        return page

    def send(self, address, fields):
        """Returns the answer, and what the site had against it, if anything."""
        response = self.client.post(address, fields)
        assert response.status_code < 500
        if not vars(self).get("user"):  # any form may have made them a guest
            vars(self).pop("user", None)
        told = getattr(response.wsgi_request, "_messages", [])
        errors = [each.message for each in told if each.level >= messages.ERROR]
        is_refused = response.status_code >= 400
        return response, words(response)[-120:] if is_refused else " ".join(errors)
