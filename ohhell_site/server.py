"""Start-up: prepare the database, the static files and the engine, then hand over to gunicorn."""

import gc
import multiprocessing
import socket
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connection
from gunicorn.app.base import BaseApplication

from game.engine import warm_up

WORKING_THREADS = 16
"""Threads that waiting players can never take."""
MIGRATION_LOCK = 0x0411E11


def serve() -> None:
    listener = _listen()
    _migrate()
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["htm*-4*"])
    print("Warming up the computer players (about half a minute the first time)…", flush=True)
    # Compiling leaves 80 MB behind that every worker would inherit, so a child fills the cache.
    compiler = multiprocessing.get_context("fork").Process(target=warm_up)
    compiler.start()
    compiler.join()
    warm_up()
    _Gunicorn(listener).run()


def _listen() -> socket.socket:
    """Bind before the slow steps, so that a port in use is reported at once."""
    family = socket.AF_INET6 if ":" in settings.BIND else socket.AF_INET
    listener = socket.socket(family)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((settings.BIND, settings.PORT))
    except OSError as error:
        raise CommandError(
            f"Cannot listen on OHHELL_BIND {settings.BIND} at PORT {settings.PORT}: {error}"
        ) from error
    return listener


def _migrate() -> None:
    is_postgresql = connection.vendor == "postgresql"
    try:
        if is_postgresql:  # servers that start together take turns, until they disconnect
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        setting = "DATABASE_URL" if is_postgresql else "OHHELL_DATA"
        raise CommandError(f"Cannot use the database in {setting}: {error}") from error
    finally:
        # Workers must not inherit a connection.
        connection.close()
        if is_postgresql:
            connection.close_pool()  # type: ignore[attr-defined]


def announce() -> None:
    address = settings.PUBLIC_URL or f"http://127.0.0.1:{settings.PORT}"
    print(f"Oh Hell is at {address}/ (Ctrl-C stops it)")
    if settings.LAN:
        print("Point your phone’s camera here:")
        segno.make_qr(f"{address}/").terminal(compact=True)
    print(end="", flush=True)


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket) -> None:
        self.listener = listener
        super().__init__()

    def load_config(self) -> None:
        config = {
            "bind": f"fd://{self.listener.detach()}",
            "workers": settings.WORKERS,
            "worker_class": "gthread",
            "threads": WORKING_THREADS + settings.WAITING_THREADS,
            "keepalive": 15,
            "preload_app": True,
            "control_socket_disable": True,
            "logconfig_dict": settings.LOGGING,
            "when_ready": lambda _arbiter: announce(),
        }
        for name, value in config.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        application = get_wsgi_application()
        gc.freeze()  # the collector would copy shared pages, and pause to walk numba's objects
        return application
