"""gunicorn's threaded worker, made safe to run with no proxy in front of it.

The stock worker reads a request on a thread, which a stalled client keeps for ever, and waits for
a client to hang up on its main loop, which stops everybody. This one does both on the poller.
"""

import re
import selectors
import socket
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from django.conf import settings
from gunicorn.http import get_parser
from gunicorn.http.errors import LimitRequestHeaders
from gunicorn.workers.gthread import TConn, ThreadWorker

from .admission import HEAD_START_SECONDS, Admission

ACCEPTS_AT_ONCE = 32
LONGEST_HEAD = 32 * 1024
STALL_SECONDS = 15
"""What a client has to send a request, take a reply or hang up."""
STOPPING_SECONDS = 5
"""How long a worker that is stopping waits for the rest of a request."""
END_OF_HEAD = b"\r\n\r\n"
CONTENT_LENGTH = re.compile(rb"\r\ncontent-length:[ \t]*0*(\d{1,18})", re.IGNORECASE)


def expected_size(received: bytes) -> int | None:
    """The least that this request can come to, or None if it will not be read to its end."""
    head, end, _body = received.partition(END_OF_HEAD)
    if not end:
        return len(received) + 1 if len(received) < LONGEST_HEAD else None
    length = int(found[1]) if (found := CONTENT_LENGTH.search(head)) else 0
    is_chunked = b"\r\ntransfer-encoding:" in head.lower()  # Django reads no such body
    if is_chunked or length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return None
    return len(head) + len(end) + length


class Worker(ThreadWorker):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.max_keepalived = self.worker_connections  # `murder_pending` makes room

    @classmethod
    def check_config(cls, cfg: Any, log: Any) -> None:
        """The stock warning about too few connections to keep any alive does not apply."""

    def load_wsgi(self) -> None:
        super().load_wsgi()
        self.admission = Admission(super().enqueue_req, self._refuse)
        site: Callable[..., Any] = self.app.wsgi()

        def respond(environ: dict[str, Any], start_response: Any) -> Any:
            try:
                return site(environ, start_response)
            finally:  # before the reply is sent, which a client may be slow to take
                self.admission.release(environ["gunicorn.socket"])

        self.wsgi = respond

    def wait_for_and_dispatch_events(self, timeout: float) -> None:
        longest = HEAD_START_SECONDS / 2 if self.admission.has_queue else timeout
        super().wait_for_and_dispatch_events(min(timeout, longest))
        self.admission.advance()

    def accept(self, listener: Any) -> None:
        """Several in a pass, or a crowd would wait in the kernel's queue and not be refused."""
        for _ in range(min(ACCEPTS_AT_ONCE, self.worker_connections - self.nr_conns)):
            before = self.nr_conns
            super().accept(listener)
            if self.nr_conns == before:
                break

    def enqueue_req(self, conn: TConn) -> None:
        if not conn.initialized:
            # A parser with no socket, so that a thread can only read what has already arrived.
            conn.parser = get_parser(self.cfg, [], conn.client)
            conn.initialized = True
        conn.sock.setblocking(False)
        conn.received = conn.parser.unreader.take_buffered()
        if self._receive(conn):
            self._serve(conn)
        else:
            self._watch(conn, self._receive_more)

    def handle(self, conn: TConn) -> bool:
        if END_OF_HEAD in conn.received:
            return bool(super().handle(conn))
        self.handle_error(None, conn.sock, conn.client, LimitRequestHeaders("too long"))
        return False

    def handle_request(self, req: Any, conn: TConn) -> bool:
        if not conn.is_whole:
            req.force_close()
        conn.sock.settimeout(STALL_SECONDS)
        try:
            return bool(super().handle_request(req, conn))
        except TimeoutError:
            return False

    def finish_request(self, conn: TConn, fs: Future[bool]) -> None:
        self.admission.release(conn.sock)
        if fs.cancelled() or fs.exception() or fs.result():
            super().finish_request(conn, fs)
        else:
            self._hang_up(conn)

    def murder_pending(self) -> None:
        """Runs on each turn of the main loop, to drop the clients whose time is up."""
        now = time.monotonic()
        if not self.alive:
            for conn in self.pending_conns:
                conn.timeout = min(conn.timeout, now + STOPPING_SECONDS)
        if self.nr_conns >= self.worker_connections:
            # The longest silent makes way for a newcomer, unless it is a newcomer itself.
            limits = (
                (self.pending_conns, STALL_SECONDS),
                (self.keepalived_conns, self.cfg.keepalive),
            )
            silent = {conns[0]: conns[0].timeout - limit for conns, limit in limits if conns}
            oldest = min(silent, key=silent.__getitem__, default=None)
            if oldest and silent[oldest] < now - 0.5:
                oldest.timeout = now
                self.murder_keepalived()
        super().murder_pending()

    def _receive(self, conn: TConn) -> bool:
        """Take what has arrived. True once there is nothing more to wait for."""
        while (size := expected_size(conn.received)) and len(conn.received) < size:
            if (data := _read(conn)) is None:
                return False
            if not data:  # a form that was cut short must not be acted on
                conn.received, size = b"", None
                break
            conn.received += data
        conn.is_whole = size is not None
        return True

    def _receive_more(self, conn: TConn) -> None:
        if self._receive(conn):
            self._unwatch(conn)
            self._serve(conn)

    def _serve(self, conn: TConn) -> None:
        if conn.received:
            conn.parser.unreader.unread(conn.received)
            self.admission.add(conn)
        else:
            self._close(conn)

    def _refuse(self, conn: TConn, reply: bytes) -> None:
        with suppress(OSError):
            conn.sock.send(reply)
        self._hang_up(conn)

    def _hang_up(self, conn: TConn) -> None:
        """Closing with bytes unread would reset the connection, and could lose the reply."""
        try:
            conn.sock.setblocking(False)
            conn.sock.shutdown(socket.SHUT_WR)
        except OSError:
            self._close(conn)
        else:
            self._watch(conn, self._discard)

    def _discard(self, conn: TConn) -> None:
        if _read(conn) == b"":
            self._unwatch(conn)
            self._close(conn)

    def _watch(self, conn: TConn, on_readable: Callable[[TConn], None]) -> None:
        conn.timeout = time.monotonic() + STALL_SECONDS
        self.pending_conns.append(conn)
        self.poller.register(conn.sock, selectors.EVENT_READ, lambda _sock: on_readable(conn))

    def _unwatch(self, conn: TConn) -> None:
        self.poller.unregister(conn.sock)
        self.pending_conns.remove(conn)

    def _close(self, conn: TConn) -> None:
        self.nr_conns -= 1
        conn.close()


def _read(conn: TConn) -> bytes | None:
    """None if nothing has arrived, and no bytes if the client has gone."""
    try:
        return bytes(conn.sock.recv(64 * 1024))
    except BlockingIOError:
        return None
    except OSError:
        return b""
