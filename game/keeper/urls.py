from django.urls import path

from . import views

urlpatterns = [
    path("keep-score/", views.create, name="create_keeper"),
    path("keep-score/<uuid:card_id>/", views.card, name="keeper"),
    path("keep-score/<uuid:card_id>/seating/", views.seating, name="keeper_seating"),
    path("keep-score/<uuid:card_id>/share/", views.share, name="keeper_share"),
    path("keep-score/<uuid:card_id>/share/withdraw/", views.withdraw, name="keeper_withdraw"),
    path("keep-score/<uuid:card_id>/scores.csv", views.export, name="keeper_export"),
    path("scores/<key:key>/", views.watch, name="keeper_watch"),
]
