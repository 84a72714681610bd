from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts.views import account, confirming, entry, mail

# Signing in, downloading and deleting touch matches too, so games.urls has those routes.
urlpatterns = [
    path("", account.account, name="account"),
    path("signup/", entry.SignUp.as_view(), name="signup"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("face/", account.choose_face, name="account_face"),
    path("language/", account.set_language, name="set_language"),
    path("password/", account.ChangePassword.as_view(), name="password_change"),
    path("reset/", mail.reset_password, name="password_reset"),
    path("confirm/", confirming.resend_confirmation, name="resend_confirmation"),
    path("confirm/<token>/", confirming.confirm_email, name="confirm_email"),
    path("keep-address/", confirming.keep_address, name="keep_address"),
    path("unsubscribe/<token>/", mail.unsubscribe, name="unsubscribe"),
]
