from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from game.models import Usage


def bare(request: HttpRequest) -> HttpResponse:
    """Load the session and update one row."""
    request.session.get("players")
    Usage.objects.update(count=F("count") + 1)
    return HttpResponse("ok")


urlpatterns = [path("bare/", bare), path("", include("ohhell_site.urls"))]
