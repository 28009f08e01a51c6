import codecs
import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.utils.http import parse_header_parameters

CHARSETS = ("utf-8", "ascii", "iso8859-1", "cp1252")
"""Django would decode a query with any codec that the request names, even `hex` or `zlib`."""

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ohhell_site.settings")
site = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Django acts on this header before any middleware runs, where an error would be a 500.
    if _is_readable(environ.get("CONTENT_TYPE", "")):
        return site(environ, start_response)
    start_response("400 Bad Request", [("Content-Type", "text/plain")])
    return [b"That request made no sense. Its charset must be UTF-8.\n"]


def _is_readable(content_type: str) -> bool:
    try:
        _kind, parameters = parse_header_parameters(content_type)
        return codecs.lookup(parameters.get("charset", "utf-8")).name in CHARSETS
    except (LookupError, TypeError, ValueError):
        return False
