"""The settings that take more than one line to read. Each error names its variable."""

import secrets
import tempfile
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import ifaddr
from django.core.exceptions import ImproperlyConfigured

VIRTUAL_ADAPTERS = ("br-", "bridge", "docker", "tap", "tun", "utun", "veth", "virbr", "vmnet", "wg")


def data_folder(path: Path) -> Path:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"OHHELL_DATA cannot be made a folder: {error}") from error
    return path.resolve()


def stored_secret(folder: Path) -> str:
    """The secret key in the data folder, made on first use."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            # A link appears whole or not at all, even when two servers start together.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                print(secrets.token_urlsafe(50), file=draft, flush=True)
                path.hardlink_to(draft.name)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"OHHELL_DATA cannot hold the secret key: {error}") from error


def database(url: str, folder: Path) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "ohhell.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
                # Each thread has a connection, so each gets only a small page cache.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-256",
            },
        }
    problem = "DATABASE_URL must look like postgres://user:password@host:5432/name."
    try:
        config = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise ImproperlyConfigured(problem) from None  # the cause could quote the password
    if config["ENGINE"] != "django.db.backends.postgresql" or not config["NAME"]:
        raise ImproperlyConfigured(problem)
    given: Any = config.get("OPTIONS", {})
    # Giving up early lets the next request try afresh, where retries would back off for minutes.
    pool = {"min_size": 1, "max_size": 10, "timeout": 5, "reconnect_timeout": 2}
    return {**config, "OPTIONS": {"connect_timeout": 5, "pool": pool, **given}}


def public_origin(url: str) -> str:
    if not url:
        return ""
    with suppress(ValueError):
        parts = urlsplit(url.lower().removesuffix("/"))
        is_bare = not (parts.path or parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and is_bare and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc}"
    raise ImproperlyConfigured("OHHELL_URL must look like https://cards.example.org, with no path.")


def home_network_address() -> str:
    """This machine's address on the home network, read from its interfaces."""
    addresses = [
        address
        for adapter in ifaddr.get_adapters()
        if not adapter.name.startswith(VIRTUAL_ADAPTERS)
        for ip in adapter.ips
        if ip.is_IPv4
        and (address := IPv4Address(ip.ip)).is_private
        and not (address.is_loopback or address.is_link_local)
    ]
    if not addresses:
        raise ImproperlyConfigured("OHHELL_LAN is on, but this machine is not on a home network.")
    return str(max(addresses))  # 192.168 is likelier to be the Wi-Fi than 172 or 10
