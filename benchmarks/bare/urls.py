from django.db.models import F
from django.http import HttpResponse
from django.urls import include, path

from game.models import Usage
from game.shared.requests import Request


def bare(request: Request) -> HttpResponse:
    """Load the session and update one row."""
    assert request.visitor.device
    Usage.objects.update(count=F("count") + 1)
    return HttpResponse("ok")


urlpatterns = [path("bare/", bare), path("", include("ohhell_site.urls"))]
