from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts.views import account, confirming, devices, entry, mail, personal_data, push, recovery

urlpatterns = [
    path("", account.account, name="account"),
    path("login/", entry.SignIn.as_view(), name="login"),
    path("signup/", entry.SignUp.as_view(), name="signup"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("face/", account.choose_face, name="account_face"),
    path("double/", account.allow_double, name="allow_double"),
    path("notices/dismiss/", account.dismiss_notices, name="dismiss_notices"),
    path("language/", account.set_language, name="set_language"),
    path("password/", account.ChangePassword.as_view(), name="password_change"),
    path("reset/", mail.reset_password, name="password_reset"),
    path(
        "reset/<uidb64>/<token>/", mail.ChooseNewPassword.as_view(), name="password_reset_confirm"
    ),
    path("confirm/<token>/", confirming.confirm_email, name="confirm_email"),
    path("confirm/", confirming.resend_confirmation, name="resend_confirmation"),
    path("keep-address/", confirming.keep_address, name="keep_address"),
    path("unsubscribe/<token>/", mail.unsubscribe, name="unsubscribe"),
    path("devices/new/", devices.make_code, name="device_code"),
    path("devices/sign-out/", devices.sign_out, name="sign_out_devices"),
    path("devices/<int:pk>/sign-out/", devices.sign_out, name="sign_out_device"),
    path("code/", devices.sign_in, name="device_sign_in"),
    path("code/<token>/", devices.sign_in, name="device_link"),
    path("recover/", recovery.recover, name="recover"),
    path("recover/<token>/", recovery.recover, name="reset_link"),
    path("recovery-code/", recovery.make_code, name="recovery_code"),
    path("refused/<int:pk>/accept/", account.accept_invitations, name="accept_invitations"),
    path("push/on/", push.subscribe, name="push_subscribe"),
    path("push/renewal/", push.renewal, name="push_renewal"),
    path("push/off/", push.unsubscribe, name="push_unsubscribe"),
    path("data.json", personal_data.download, name="account_data"),
    path("delete/", personal_data.delete, name="delete_account"),
]
