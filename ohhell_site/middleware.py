from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from game.errors import SiteError

from .views import problem

Handler = Callable[[HttpRequest], HttpResponse]


class RefusalMiddleware:
    """Turns away oversized requests unread, and shows any other refusal in the site's words."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > limit:
            detail = f"A request can hold at most {limit // 1024} KB."
            return problem(request, 413, "That was too large", detail)
        if "%00" in request.get_full_path():  # PostgreSQL cannot even search for it
            return problem(request, 400, "That address is broken", "It holds a null character.")
        response = self.get_response(request)
        if response.status_code == 405:
            detail = "This address is for one of the site’s own buttons. Nothing was changed."
            allowed = response["Allow"]
            response = problem(request, 405, "That can’t be opened this way", detail)
            response["Allow"] = allowed
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, SiteError):
            return None
        response = problem(request, error.status, error.title, str(error))
        if error.retry_after:
            response["Retry-After"] = error.retry_after
        return response
