from django.urls import path

from yooloo_site.desk.reports import views

urlpatterns = [
    path("", views.queue, name="desk_reports"),
    path("<int:pk>/", views.case, name="desk_case"),
    path("<int:pk>/dismiss/", views.dismiss, name="desk_dismiss_reports"),
    path("<int:pk>/dismiss-filed/", views.dismiss_filed, name="desk_dismiss_filed"),
    path("<int:pk>/reset-name/", views.reset_name, name="desk_reset_name"),
    path("<int:pk>/silence/", views.silence, name="desk_silence"),
    path("<int:pk>/suspend/", views.suspend, name="desk_suspend"),
    path("lines/<int:pk>/remove/", views.remove_line, name="desk_remove_line"),
    path("log/<int:pk>/undo/", views.undo, name="desk_undo"),
]
