"""Links as chat apps pass them on, with the end of the sentence attached."""

from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

from .middleware import Handler


def forgive_punctuation(get_response: Handler) -> Handler:
    """Send a request that found nothing on to the same address without its trailing marks."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_lost = request.method in ("GET", "HEAD") and response.status_code in (404, 410)
        if is_lost and (path := _intended(request.path)):
            query = request.META.get("QUERY_STRING")
            return HttpResponseRedirect(escape_uri_path(path) + (f"?{query}" if query else ""))
        return response

    return middleware


def _intended(path: str) -> str | None:
    path = unquote(path)  # some apps escape what was already escaped
    end = len(path)
    while end and not path[end - 1].isalnum():
        end -= 1
    if path[end:] in ("", "/"):
        return None
    return next((each for each in (f"{path[:end]}/", path[:end]) if is_valid_path(each)), None)
