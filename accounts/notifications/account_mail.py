"""The mail that is about an account, not about a match."""

import secrets

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts import tokens
from accounts.models import User
from accounts.notifications import outbox


def ask_to_confirm(user: User) -> None:
    path = reverse("confirm_email", args=[tokens.for_confirming(user)])
    outbox.write(user, f"confirm:{secrets.token_hex(8)}", "mail/confirm.txt", {"path": path})


def offer_reset(user: User) -> None:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    path = reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(user)])
    outbox.write(user, f"reset:{secrets.token_hex(8)}", "mail/reset.txt", {"path": path})
