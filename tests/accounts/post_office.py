"""A real SMTP server on loopback, and the members whom it serves."""

import re
import socket
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from accounts.models import User
from accounts.notifications import outbox


class PostOffice:
    def __init__(self):
        self.received, self.running = [], None
        self.refusals = {}  # the reply to give, by command
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802  aiosmtpd's
        envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802  aiosmtpd's
        envelope.rcpt_tos.append(address)
        return self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802  aiosmtpd's
        if "DATA" not in self.refusals:
            self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.refusals.get("DATA", "250 OK")

    def open(self):
        self.running = Controller(self, hostname="127.0.0.1", port=self.port)
        self.running.start()

    def close(self):
        self.running.stop()

    def collect(self):
        outbox.deliver_mail()
        mails, self.received = self.received, []
        return mails


def link_in(mail):
    return re.search(r"http://\S+", mail.get_content())[0]


def subscriber(name, **fields):
    return User.objects.create_user(
        name, f"{name}@example.org", **{"email_confirmed": True, **fields}
    )
