"""People: members, guests, and what is left of those who deleted their account."""

import secrets
from collections.abc import Collection
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import emails, faces, names


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=names.key(username or ""))

    def able_to_sign_in(self) -> models.QuerySet["User"]:
        return self.exclude(is_active=False, suspended_for="")

    def members(self) -> models.QuerySet["User"]:
        return self.filter(kind=User.Kind.MEMBER, is_active=True)

    def owners(self) -> models.QuerySet["User"]:
        return self.members().filter(is_staff=True, is_superuser=True)

    def member_named(self, name: str) -> "User | None":
        return None if "\0" in name else self.members().filter(username_key=names.key(name)).first()

    def members_at(self, address: str) -> models.QuerySet["User"]:
        """The suspended too, who need their password to get at their data."""
        members = self.able_to_sign_in().filter(kind=User.Kind.MEMBER)
        return members.filter(email_key=emails.key(address)).exclude(email="")

    def unattached_guests(self) -> models.QuerySet["User"]:
        """Those who have nothing that anyone would miss."""
        return self.filter(kind=User.Kind.GUEST, **dict.fromkeys(settings.KEEPS_A_GUEST))

    def create_guest(self, nickname: str = "", taken_faces: Collection[str] = ()) -> "User":
        kind = User.Kind.GUEST
        face = faces.deal(taken_faces)
        return self.create_user(_placeholder(kind), kind=kind, nickname=nickname, face=face)


class User(AbstractUser):
    class Kind(models.TextChoices):
        MEMBER = "member"
        GUEST = "guest"
        DELETED = "deleted"

    class Notice(models.TextChoices):
        """What the site's owner has done. The words are in templates/parts/account_notices.html."""

        LINE_REMOVED = "line_removed"
        NAME_RESET = "name_reset"
        SILENCED = "silenced"

    first_name = last_name = None  # type: ignore[assignment]  # Django's way to drop a field
    username = models.CharField(
        _("Username"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate_username],
    )
    # SQLite folds the case of ASCII only, so the folding is done here and stored.
    username_key = models.TextField(unique=True, editable=False)
    username_skeleton = models.TextField(  # noqa: DJ001  # only nulls may repeat
        unique=True, null=True, editable=False, help_text="Empty if release 1.0.0 let a double in."
    )
    name_key = models.TextField(blank=True, editable=False, help_text="For finding a part of it.")
    email_key = models.TextField(blank=True, editable=False, db_index=True)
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
    allows_double = models.BooleanField(default=True)
    reads_strangers = models.BooleanField(default=False, help_text="Their lines of table talk.")
    hints_seen = models.JSONField(default=list, blank=True)
    silenced_until = models.DateTimeField(null=True, blank=True)
    suspended_for = models.TextField(blank=True, help_text="The reason, which they are shown.")
    owners_notices = models.JSONField(default=list, blank=True, help_text="Until they are read.")
    refuses = models.ManyToManyField(
        "self", symmetrical=False, related_name="refused_by", blank=True, help_text="Invitations."
    )
    mutes = models.ManyToManyField("self", symmetrical=False, related_name="muted_by", blank=True)

    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        fields = kwargs.get("update_fields")
        if fields is None or {"username", "nickname"}.intersection(fields):
            key = names.key(self.username)
            # Another case can be another look: "Biii" is not "Bill", but "BiII" is.
            if not (self.pk and User.objects.filter(pk=self.pk, username=self.username).exists()):
                self.username_key = key
                self.username_skeleton = names.skeleton(self.username) if self.is_member else None
            self.name_key = names.search_key(self.username if self.is_member else self.nickname)
            fields = fields and {*fields, "username_key", "username_skeleton", "name_key"}
        if fields is None or "email" in fields:
            self.email_key = emails.key(self.email)
            fields = fields and {*fields, "email_key"}
        kwargs["update_fields"] = fields
        super().save(*args, **kwargs)
        if not self.can_sign_in:
            self.sign_out_everywhere()  # so that letting them back in revives no session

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
    def is_owner(self) -> bool:
        # Whoever may set passwords can become anyone, so lesser rights would mean nothing.
        return self.is_active and self.is_staff and self.is_superuser

    @property
    def is_silenced(self) -> bool:
        return self.silenced_until is not None and timezone.now() < self.silenced_until

    @property
    def is_suspended(self) -> bool:
        """Deactivated, but able to sign in and read why."""
        return not self.is_active and bool(self.suspended_for)

    @property
    def can_sign_in(self) -> bool:
        return self.is_active or self.is_suspended

    @property
    def reference(self) -> str:
        """For links and forms. Ids can be counted through, so they name nobody who is unlisted."""
        return f"@{self.username}" if self.has_profile and not self.on_leaderboard else str(self.pk)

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

    def sign_out_everywhere(self) -> None:
        Session.objects.filter(device__user=self).delete()
        self.codes.all().delete()

    def change_guest_cookie(self) -> None:
        """Their browsers' cookies name them by this, so the old cookies open nothing any more."""
        self.username = _placeholder(self.kind)
        self.save(update_fields=["username"])

    def anonymise(self) -> None:
        """Forget the person but keep the row, so that other people's matches stay whole."""
        self.kind = self.Kind.DELETED
        self.username = _placeholder(self.kind)
        self.face, self.favourite_colour = faces.NOBODY, ""
        self.nickname = self.email = self.pending_email = ""
        self.is_active = self.is_staff = self.is_superuser = False
        self.email_confirmed = self.on_leaderboard = self.allows_double = False
        self.last_login = self.email_confirmed_at = None
        self.silenced_until, self.suspended_for, self.owners_notices = None, "", []
        self.set_unusable_password()
        self.save()
        self.outgoing_messages.all().delete()
        self.named_in_messages.all().delete()
        self.former_guests.all().delete()
        self.reset_names.all().delete()
        self.former_names.all().delete()
        self.refuses.clear()
        self.refused_by.clear()
        self.mutes.clear()
        self.muted_by.clear()
        about_them = LogEntry.objects.filter(content_type__model="user", object_id=str(self.pk))
        about_them.update(object_repr="Former player")


def _placeholder(kind: str) -> str:
    # No one can sign up with a colon.
    return f"{kind}:{secrets.token_hex(10)}"
