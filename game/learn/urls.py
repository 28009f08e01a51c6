from django.urls import path

from . import views

urlpatterns = [
    path("learn/", views.course, name="learn"),
    path("learn/<slug:slug>/", views.lesson, name="lesson"),
    path("quick/", views.quick_game, name="quick_game"),
]
