from django.urls import include, path

from yooloo_site.desk import door, people, views, words
from yooloo_site.desk.needs import views as needs

urlpatterns = [
    path("", views.overview, name="desk"),
    path("door/", door.door, name="desk_door"),
    path("reports/", include("yooloo_site.desk.reports.urls")),
    path("needs/", needs.refresh, name="desk_needs"),
    path("needs/mail/", needs.send_test_mail, name="desk_test_mail"),
    path("needs/push/", needs.send_test_push, name="desk_test_push"),
    path("needs/backup/", needs.back_up, name="desk_back_up"),
    path("needs/dismiss/", needs.dismiss, name="desk_dismiss"),
    path("people/", people.people, name="desk_people"),
    path("people/<int:pk>/", people.person, name="desk_person"),
    path("people/<int:pk>/link/", people.make_reset_link, name="desk_reset_link"),
    path("people/<int:pk>/give-back/", people.give_back, name="desk_give_back"),
    path("words/", words.words, name="desk_words"),
    path("words/<slug:which>/<slug:language>/", words.edit, name="desk_text"),
]
