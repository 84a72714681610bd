"""People, as the site's owner sees them."""

from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm, BaseUserCreationForm
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from accounts import credentials, outages, personal_data, rescue
from accounts.forms import free_username, username_field
from accounts.models import User

admin.site.unregister(Group)


class NewMemberForm(BaseUserCreationForm[User]):
    username = username_field()

    def clean_username(self) -> str:
        return free_username(self.cleaned_data["username"], self.instance)


class MembersPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]  # generic in stubs
    def save(self, commit: bool = True) -> User:
        user: User = super().save(commit=False)
        if commit:
            credentials.save_password(user)
        return user


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    list_display = ["name", "kind", "is_active", "date_joined", "last_login"]
    list_filter = ["kind", "is_active"]
    search_fields = ["username", "nickname", "email"]
    ordering = ["-date_joined"]
    filter_horizontal = []
    actions = ["deactivate", "reactivate", "make_reset_link", "remove_address"]

    form = ModelForm[User]
    readonly_fields = ["name", "kind", "email", "new_password", "is_active", "date_joined"]
    fieldsets = [(None, {"fields": [*readonly_fields, "on_leaderboard"]})]
    change_password_form = MembersPasswordForm
    add_form = NewMemberForm
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2"]})]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # other people's matches need the row

    def get_view_on_site_url(self, obj: User | None = None) -> str | None:
        if obj is None or obj.kind == User.Kind.DELETED:
            return None
        return reverse("desk_person", args=[obj.pk])

    @admin.display(description="Password")
    def new_password(self, user: User) -> str:
        if not user.is_member:
            return "None"
        url = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('<a href="{}">Set a new password</a>', url)

    def user_change_password(self, request: HttpRequest, id: str, *args: Any) -> HttpResponse:  # noqa: A002
        user = self.get_object(request, id)
        if user and not user.is_member:
            raise Http404
        # This form asks for no old password, so it would hand the site to anyone at this browser.
        if user == request.user:
            return redirect("password_change")
        if user and user.is_superuser:
            advice = f"Another owner's password is set with: yooloo changepassword {user}"
            self.message_user(request, advice, messages.WARNING)
            return redirect("admin:accounts_user_change", user.pk)
        return super().user_change_password(request, id, *args)

    @admin.action(description="Deactivate the selected users")
    def deactivate(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        for user in chosen.filter(is_active=True):
            if user == request.user:
                self.message_user(request, "You cannot deactivate yourself.", messages.WARNING)
                continue
            advice = "The database then failed. They leave their tables once it is back."
            note = partial(outages.note_saved, request, f"{user} is deactivated", advice)
            personal_data.deactivate(user, note)
            self.log_change(request, user, "Deactivated.")
            self.message_user(request, f"{user} is signed out, and has left every table.")

    @admin.action(description="Let the selected users back in")
    def reactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(is_active=False).exclude(kind=User.Kind.DELETED):
            personal_data.reactivate(user)
            self.log_change(request, user, "Let back in.")
            self.message_user(request, f"{user} can play again.")

    @admin.action(description="Make a one-time reset link for the selected members")
    def make_reset_link(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if not (rescue.can_rescue(user) and user.can_sign_in):
                advice = f"{user} is an owner, a guest or deactivated, and gets no link."
                self.message_user(request, advice, messages.WARNING)
                continue
            link = rescue.reset_link(request, user)
            self.log_change(request, user, "Reset link made.")
            self.message_user(request, f"Give {user} this link. It works once, for 3 days: {link}")

    @admin.action(description="Remove the selected users' mail addresses")
    def remove_address(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.exclude(email=""):
            credentials.remove_address(user)
            self.log_change(request, user, "Address removed.")
            self.message_user(request, f"{user} has no mail address now.")
