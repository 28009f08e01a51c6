"""Joins the features' own URLs."""

from django.urls import include, path

from .coach import urls as coach
from .friends import urls as friends
from .table import urls as table

match_urls = [*table.match_urls, *coach.match_urls, *friends.match_urls]

urlpatterns = [
    path("", include("game.home.urls")),
    path("match/<uuid:match_id>/", include(match_urls)),
    path("match/<uuid:match_id>/as/<int:position>/", include(match_urls)),
    path("", include("game.coach.urls")),
    path("", include("game.friends.urls")),
    path("", include("game.history.urls")),
    path("", include("game.keeper.urls")),
]
