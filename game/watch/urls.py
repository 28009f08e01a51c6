from django.urls import path

from . import views

urlpatterns = [
    path("group/<uuid:group_id>/watch/", views.page, name="watch"),
    path("group/<uuid:group_id>/watch/changes/", views.changes),
]
