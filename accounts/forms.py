from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import credentials, emails, guests, limits, names, sanctions, signing_in
from accounts.faces import Face
from accounts.models import SentForm, User

NAME_TAKEN = _("That username is taken. Choose another.")
WRONG_PASSWORD = _("That is not your password.")
PASSWORD_RESET = _("Your password is changed, and you are signed in.")
NO_AUTOCORRECT = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"max_length": names.MAX_LENGTH, **kwargs})

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        # Normalising is slow on huge input, which the length check refuses anyway.
        return names.tidy(text) if len(text) <= 10 * names.MAX_LENGTH else text


def username_field(**kwargs: Any) -> NameField:
    widget = forms.TextInput({"autocomplete": "username", **NO_AUTOCORRECT})
    return NameField(label=_("Username"), widget=widget, **kwargs)


def free_username(username: str, owner: User) -> str:
    names.validate_username(username)
    if username == owner.username:
        return username  # even if release 1.0.0 let it in, and we would not
    others = User.objects.exclude(pk=owner.pk)
    is_taken = others.filter(username_key=names.key(username)).exists()
    if is_taken or names.is_reserved(username) or sanctions.is_withheld(username):
        raise forms.ValidationError(NAME_TAKEN)
    if others.filter(username_skeleton=names.skeleton(username)).exists():
        raise forms.ValidationError(_("That looks just like someone’s username. Choose another."))
    return username


def password_field(autocomplete: str, **kwargs: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=_("Password"), strip=False, widget=widget, **kwargs)


def require_own_password(request: HttpRequest, password: str) -> None:
    """Tell the member from someone who has only found their browser open."""
    # By session, so that such a person cannot keep the member from changing the password elsewhere.
    who = ("session", request.session.session_key)
    # Paid before the password is checked, so that guesses sent at once all count.
    limits.PASSWORDS_BY_ACCOUNT.spend(who)
    if not guests.signed_in(request).check_password(password):
        raise forms.ValidationError(WRONG_PASSWORD)
    limits.PASSWORDS_BY_ACCOUNT.refund(who)


def _offer_to_leave_guest(form: forms.BaseForm, request: HttpRequest | None) -> None:
    """For a borrowed browser, whose guest would otherwise go into the borrower's account."""
    user = guests.current_user(request) if request else None
    if user and user.is_guest:
        form.fields[signing_in.LEAVE_GUEST] = forms.BooleanField(
            label=_("The guest on this device is someone else"),
            help_text=_("Their matches then stay theirs. Signing out leads back to them."),
            required=False,
            validators=[partial(_validate_leaving, user)],
        )


def _validate_leaving(guest: User, is_left: bool) -> None:
    """Or one tick would end a silence."""
    if is_left and guest.is_silenced:
        raise forms.ValidationError(
            _("The guest on this device is silenced. If that is someone else, use another device.")
        )


class SignInForm(auth_forms.AuthenticationForm):
    username = username_field()
    password = password_field("current-password")
    error_messages = {
        "invalid_login": _("That username and password don’t match. Check both and try again."),
        "inactive": _("The site’s owner has deactivated this account."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Django takes the model's length, which an address may exceed.
        self.fields["username"] = username_field(max_length=254)
        if settings.SENDS_MAIL:
            self.fields["username"].help_text = _("Your email address works too.")
        _offer_to_leave_guest(self, self.request)

    def confirm_login_allowed(self, user: Any) -> None:
        if not user.is_suspended:
            super().confirm_login_allowed(user)


class AccountForm(forms.ModelForm[User]):
    """What signing up and changing an account have in common."""

    username = username_field()
    email = forms.EmailField(
        label=_("Email (optional)"),
        help_text=_("For a forgotten password, and to hear when it is your move."),
        required=False,
        max_length=254,
        validators=[emails.validate],
    )
    mail_fields = ["email"]

    class Meta:
        model = User
        fields = ["username", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_MAIL:
            for name in self.mail_fields:
                self.fields.pop(name, None)

    def clean_username(self) -> str:
        sanctions.validate_new_name(self.instance, self.cleaned_data["username"])
        return free_username(self.cleaned_data["username"], self.instance)


class SignUpForm(AccountForm):
    password = password_field("new-password", help_text=_("At least 8 characters."))
    field_order = ["username", "password", "email"]

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _offer_to_leave_guest(self, request)

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password)
        return password

    def save(self, commit: bool = True) -> User:
        self.instance.kind = User.Kind.MEMBER
        self.instance.nickname = ""
        self.instance.set_password(self.cleaned_data["password"])
        return super().save(commit)


class SettingsForm(AccountForm):
    """It checks a new address, but leaves storing it to `credentials`."""

    password = password_field(
        "current-password",
        required=False,
        help_text=_("Needed only to change how you sign in."),
    )
    field_order = ["username", "email", "password"]
    mail_fields = ["email", "wants_mail"]

    class Meta(AccountForm.Meta):
        fields = ["username", "wants_mail", "on_leaderboard"]
        labels = {
            "wants_mail": _("Mail me about invitations and slow matches"),
            "on_leaderboard": _("Show me on the leaderboard"),
        }

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        self.initial["email"] = self.instance.email

    @property
    def changes_address(self) -> bool:
        return "email" in self.data and "email" in self.changed_data

    def clean_password(self) -> None:
        if self.changes_address:
            missing = _("Enter your password to change or remove your address.")
        elif "username" in self.cleaned_data and "username" in self.changed_data:
            missing = _("Enter your password to change your username.")
        else:
            return
        if not self.cleaned_data["password"]:
            raise forms.ValidationError(missing)
        require_own_password(self.request, self.cleaned_data["password"])


class NicknameForm(forms.ModelForm[User]):
    nickname = NameField(label=_("Your name"), validators=[names.validate_name])

    class Meta:
        model = User
        fields = ["nickname"]

    def clean_nickname(self) -> str:
        name: str = self.cleaned_data["nickname"]
        sanctions.validate_new_name(self.instance, name)
        return name


class FaceForm(forms.Form):
    face = forms.ChoiceField(label=_("Your face"), choices=Face.choices)


class ResetForm(forms.Form):
    email = forms.EmailField(label=_("Email"), max_length=254)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=200,
        widget=forms.TextInput(
            {**NO_AUTOCORRECT, "autocomplete": "one-time-code", "autocapitalize": "characters"}
        ),
    )


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]  # generic only in stubs
    @property
    def account_name(self) -> str:
        """So that a password manager knows which of its entries to change."""
        name: str = self.user.username
        return name

    def save(self, commit: bool = True) -> User:
        user: User = super().save(commit=False)
        if commit:
            credentials.save_password(user)
        return user


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        require_own_password(self.request, password)
        return password


class OwnPasswordForm(forms.Form):
    """For what someone who has only found the browser open must not do.

    A guest has no password: holding one of their browsers is all the proof there is.
    """

    password = password_field("current-password")

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, user = request, guests.signed_in(request)
        self.account_name = user.username if user.is_member else ""
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        require_own_password(self.request, self.cleaned_data["password"])


class FreshPageForm(forms.Form):
    """Its answer is a page with a code, which a browser may reload at any later time."""

    shown_at = forms.FloatField(
        required=False, widget=forms.HiddenInput, initial=lambda: timezone.now().timestamp()
    )

    def clean_shown_at(self) -> None:
        """Refuse it once a repeat would no longer get the first answer, but make another code."""
        now = timezone.now().timestamp()
        if now - (self.cleaned_data["shown_at"] or now) >= SentForm.KEPT_FOR.total_seconds():
            self.data = {**dict(self.data.items()), "shown_at": now}  # for the next try
            self.add_error(None, _("This page had been open too long, so no new code was made."))


class NewCodeForm(FreshPageForm, OwnPasswordForm):
    """A reload would send the password again too."""
