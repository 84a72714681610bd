from django.urls import include, path, re_path

from games import codes
from games.review import views

of_a_match = [
    path("", views.overview, name="review"),
    path("<int:number>/", views.try_again, name="review_round"),
    path("<int:number>/<int:trick>/", views.replay, name="review_trick"),
]

urlpatterns = [
    re_path(rf"^m/(?P<code>{codes.PATTERN})/review/", include(of_a_match)),
    path("profile/over-time/", views.over_time, name="over_time"),
]
