from django.urls import path

from . import views

urlpatterns = [
    path("", views.home, name="home"),
    path("play/", views.start, name="start"),
    path("options/", views.options, name="options"),
    path("options/length/", views.match_length, name="match_length"),
]
