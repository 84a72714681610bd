"""`yooloo makeowner`: the owner is a member like any other, who also has the desk."""

import getpass
import sys
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from accounts import names
from accounts.forms import free_username, username_field
from accounts.models import User
from yooloo_site.hosting.management.base import OwnersCommand


class Command(OwnersCommand):
    help = "Make a member the site's owner. If nobody has that name yet, make the account too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="*", help="your username; it is asked for if left out")
        parser.add_argument("--remove", action="store_true", help="make an owner a member again")

    def handle(self, *args: Any, name: list[str], remove: bool, **options: Any) -> None:
        typed = " ".join(name).strip() or _ask("Your username on the site, or a new one: ")
        if not typed:
            raise CommandError("Name the owner, as in: makeowner Olga")
        member = User.objects.member_named(typed)
        if remove:
            self.remove(typed, member)
            return
        if member:
            self.promote(member)
        else:
            member = self.create(typed)
        self.stdout.write(f"{member} is an owner. Sign in, open your account, and then the desk.")

    def promote(self, member: User) -> None:
        # On an open site, a stranger may have taken the name first.
        question = f"{member} signed up on {member.date_joined:%Y-%m-%d}. Is that you? [y/N] "
        if sys.stdin.isatty() and _ask(question).lower() not in ("y", "yes"):
            raise CommandError("Nothing was changed.")
        User.objects.filter(pk=member.pk).update(is_staff=True, is_superuser=True)

    def create(self, typed: str) -> User:
        try:
            username = free_username(username_field().clean(typed), User())
        except ValidationError as error:
            raise CommandError(
                f"No member who can sign in is called {typed}. {error.messages[0]}"
            ) from None
        if not sys.stdin.isatty():
            raise CommandError(
                f"No member is called {username}. Sign up on the site first, or run this in a "
                "terminal, where it can ask for a password."
            )
        self.stdout.write(f"No member is called {username}, so this makes a new account.")
        if User.objects.filter(kind=User.Kind.GUEST, name_key=names.search_key(username)).exists():
            self.stdout.write(
                "If you are the guest of that name, sign in on that device to keep your matches."
            )
        password = self.new_password(User(username=username))
        return User.objects.create_superuser(username, password=password)

    def new_password(self, owner: User) -> str:
        """Unlike `createsuperuser`, it does not offer to take a weak one all the same."""
        while True:
            password = _ask_unseen("Password: ")
            try:
                validate_password(password, owner)
            except ValidationError as error:
                self.stderr.write(" ".join(error.messages))
                continue
            if password == _ask_unseen("Password (again): "):
                return password
            self.stderr.write("The two passwords differ.")

    def remove(self, typed: str, member: User | None) -> None:
        if not (member and member.is_owner):
            raise CommandError(f"No owner is called {typed}.")
        User.objects.filter(pk=member.pk).update(is_staff=False, is_superuser=False)
        self.stdout.write(f"{member} is no owner any more.")


def _ask(question: str) -> str:
    try:
        return input(question).strip() if sys.stdin.isatty() else ""
    except (EOFError, KeyboardInterrupt):
        raise CommandError("Nothing was changed.") from None


def _ask_unseen(question: str) -> str:
    try:
        if typed := getpass.getpass(question):
            return typed
    except (EOFError, KeyboardInterrupt):
        pass
    raise CommandError("No password was given. Nothing was changed.")
