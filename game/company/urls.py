from django.urls import path

from . import views

# Under /match/<id>/.
match_urls = [
    path("react/", views.react, name="react"),
    path("nudge/", views.nudge, name="nudge"),
    path("mute/", views.mute, name="mute"),
]
