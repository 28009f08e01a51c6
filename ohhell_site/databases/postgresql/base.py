"""PostgreSQL, which left to itself waits for a lock for ever."""

from typing import Any

from django.conf import settings
from django.db.backends.postgresql import base
from psycopg_pool import TooManyRequests

from ...queues import OverloadedError


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        try:
            return super().get_new_connection(conn_params)
        except TooManyRequests as error:
            raise OverloadedError(str(error)) from error

    def _configure_connection(self, connection: Any) -> bool:
        # Not a start-up option, which poolers such as PgBouncer refuse.
        connection.execute(f"SET lock_timeout = '{settings.LOCK_SECONDS}s'")
        super()._configure_connection(connection)  # type: ignore[misc]
        return True  # asks Django to commit
