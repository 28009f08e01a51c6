from typing import Any

from django.core.management.base import BaseCommand

from ohhell_site.server import serve


class Command(BaseCommand):
    help = "Migrate, collect the static files and serve the site with gunicorn."

    def handle(self, *args: Any, **options: Any) -> None:
        serve()
