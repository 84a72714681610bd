from django.urls import path

from yooloo_site.desk import door, views, words

urlpatterns = [
    path("", views.overview, name="desk"),
    path("door/", door.door, name="desk_door"),
    path("words/", words.words, name="desk_words"),
    path("words/<slug:which>/<slug:language>/", words.edit, name="desk_text"),
]
