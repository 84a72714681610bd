from django.urls import path

from accounts.views import account, confirming, devices, entry, mail, push, recovery
from games.account import download, views
from games.account.wrappers import bringing_seats, catching_up

new_password = bringing_seats(mail.ChooseNewPassword.as_view())

urlpatterns = [
    path("", catching_up(account.account), name="account"),
    path("confirm/<token>/", catching_up(confirming.confirm_email), name="confirm_email"),
    path("push/on/", catching_up(push.subscribe), name="push_subscribe"),
    path("login/", bringing_seats(entry.SignIn.as_view()), name="login"),
    path("reset/<uidb64>/<token>/", new_password, name="password_reset_confirm"),
    path("code/", bringing_seats(devices.sign_in), name="device_sign_in"),
    path("code/<token>/", bringing_seats(devices.sign_in), name="device_link"),
    path("recover/", bringing_seats(recovery.recover), name="recover"),
    path("recover/<token>/", bringing_seats(recovery.recover), name="reset_link"),
    path("double/", views.allow_double, name="allow_double"),
    path("data.json", download.account_data, name="account_data"),
    path("delete/", views.delete, name="delete_account"),
]
