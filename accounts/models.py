"""People, the mail that waits for them, and how often they have tried things."""

import secrets
from collections.abc import Collection
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import faces, names


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=names.key(username or ""))

    def members(self) -> models.QuerySet["User"]:
        return self.filter(kind=User.Kind.MEMBER, is_active=True)

    def member_named(self, name: str) -> "User | None":
        return None if "\0" in name else self.members().filter(username_key=names.key(name)).first()

    def create_guest(self, nickname: str = "", taken_faces: Collection[str] = ()) -> "User":
        kind = User.Kind.GUEST
        face = faces.deal(taken_faces)
        return self.create_user(_placeholder(kind), kind=kind, nickname=nickname, face=face)


class User(AbstractUser):
    class Kind(models.TextChoices):
        MEMBER = "member"
        GUEST = "guest"
        DELETED = "deleted"

    first_name = last_name = None  # type: ignore[assignment]  # Django's way to drop a field
    username = models.CharField(
        _("Username"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate_username],
    )
    # SQLite folds the case of ASCII only, so the folding is done here and stored.
    username_key = models.TextField(unique=True, editable=False)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.MEMBER)
    nickname = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    face = models.CharField(_("Your face"), max_length=10, choices=faces.Face, default=faces.deal)
    favourite_colour = models.CharField(max_length=10, blank=True)
    email_confirmed = models.BooleanField(default=False)
    email_confirmed_at = models.DateTimeField(
        null=True, blank=True, help_text="Empty too if release 1.0.0 confirmed it."
    )
    pending_email = models.EmailField(
        blank=True, help_text="Takes the place of a confirmed address, once it is confirmed too."
    )
    wants_mail = models.BooleanField(default=True)
    language = models.CharField(max_length=10, default=settings.LANGUAGE_CODE)
    on_leaderboard = models.BooleanField(default=True)
    hints_seen = models.JSONField(default=list, blank=True)

    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = names.key(self.username)
        super().save(*args, **kwargs)

    @property
    def name(self) -> str:
        if self.is_member:
            return self.username
        return self.nickname or (gettext("Guest") if self.is_guest else gettext("Former player"))

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_member(self) -> bool:
        return self.kind == self.Kind.MEMBER

    @property
    def has_profile(self) -> bool:
        return self.is_member and self.is_active

    @property
    def unconfirmed_email(self) -> str:
        """The address that awaits confirming, if there is one."""
        return self.pending_email if self.email_confirmed else self.email

    @property
    def gets_play_mail(self) -> bool:
        return settings.SENDS_MAIL and self.is_active and self.email_confirmed and self.wants_mail

    def anonymise(self) -> None:
        """Forget the person but keep the row, so that other people's matches stay whole."""
        self.kind = self.Kind.DELETED
        self.username = _placeholder(self.kind)
        self.face, self.favourite_colour = faces.NOBODY, ""
        self.nickname = self.email = self.pending_email = ""
        self.is_active = self.is_staff = self.is_superuser = False
        self.email_confirmed = self.on_leaderboard = False
        self.last_login = self.email_confirmed_at = None
        self.set_unusable_password()
        self.save()
        self.letters.all().delete()


def _placeholder(kind: str) -> str:
    # No one can sign up with a colon.
    return f"{kind}:{secrets.token_hex(10)}"


class Letter(models.Model):
    """One mail, from when it is written until it has gone out."""

    user = models.ForeignKey(User, models.CASCADE, related_name="letters")
    topic = models.CharField(max_length=80, help_text="What it is about, so it is written once.")
    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    unsubscribe_url = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(
        null=True, db_index=True, help_text="Empty once it is dealt with."
    )
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "topic"], name="one_letter_a_topic")]

    def __str__(self) -> str:
        return self.topic


class RateLimitCount(models.Model):
    """How often someone has done something that is rate-limited, in one window of time."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
