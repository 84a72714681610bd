"""Django's command, and the member is told, as of any other new password."""

from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts import credentials, site_words
from accounts.models import User


class Command(changepassword.Command):
    def handle(self, *args: Any, **options: Any) -> str | None:
        report = super().handle(*args, **options)
        site_words.refresh()  # for the mail, which names the site
        credentials.password_changed(User.objects.get(username=options["username"] or getuser()))
        return report
