from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts.views import account, confirming, devices, entry, mail, push, recovery

# Whatever touches matches too, such as signing in or deleting, is in games.account.urls.
urlpatterns = [
    path("signup/", entry.SignUp.as_view(), name="signup"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("face/", account.choose_face, name="account_face"),
    path("language/", account.set_language, name="set_language"),
    path("password/", account.ChangePassword.as_view(), name="password_change"),
    path("reset/", mail.reset_password, name="password_reset"),
    path("confirm/", confirming.resend_confirmation, name="resend_confirmation"),
    path("keep-address/", confirming.keep_address, name="keep_address"),
    path("unsubscribe/<token>/", mail.unsubscribe, name="unsubscribe"),
    path("devices/new/", devices.make_code, name="device_code"),
    path("devices/sign-out/", devices.sign_out, name="sign_out_devices"),
    path("devices/<int:pk>/sign-out/", devices.sign_out, name="sign_out_device"),
    path("recovery-code/", recovery.make_code, name="recovery_code"),
    path("refused/<int:pk>/accept/", account.accept_invitations, name="accept_invitations"),
    path("push/off/", push.unsubscribe, name="push_unsubscribe"),
]
