from django.urls import path

from . import views

# Under /match/<id>/.
match_urls = [
    path("", views.table, name="table"),
    path("move/", views.move, name="move"),
    path("next/", views.next_round, name="next_round"),
    path("changes/", views.changes, name="changes"),
    path("scores/", views.scores, name="scores"),
]
