from django.urls import path

from . import views

urlpatterns = [
    path("join/<key:key>/", views.page, name="join"),
    path("join/<key:key>/changes/", views.changes),
    path("group/<uuid:group_id>/", views.page, name="group"),
    path("group/<uuid:group_id>/changes/", views.changes),
    path("group/<uuid:group_id>/leave/", views.leave, name="leave_group"),
    path("code/", views.code, name="code"),
]
