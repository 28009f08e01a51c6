from django.urls import path

from . import views

urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("offline/", views.offline, name="offline"),
    # A worker controls only the addresses below its own, so it cannot be a static file.
    path("service-worker.js", views.service_worker, name="service_worker"),
]
