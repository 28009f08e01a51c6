import re
import socket
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from ohhell_site import environment, server
from support.server import ROOT, Server, free_port


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "http"),
        ("OHHELL_WORKERS", "0"),
        ("OHHELL_DEBUG", "maybe"),
        ("OHHELL_SECRET_KEY", "hunter2"),
        ("OHHELL_URL", "cards.example.org"),
        ("OHHELL_DATA", "/dev/null/data"),
        ("DATABASE_URL", "mysql://ann:hunter2@127.0.0.1/cards"),
        ("DATABASE_URL", "postgres://ann:hunter2@127.0.0.1:port/cards"),
        ("DATABASE_URL", f"postgres://ann:hunter2@127.0.0.1:{free_port()}/cards"),
    ],
    ids=lambda value: value[:18],
)
def test_a_bad_setting_stops_start_up_and_is_named(tmp_path, name, value):
    result = Server(tmp_path).manage("serve", **{name: value})
    assert result.returncode != 0
    assert name in result.stderr
    assert "Traceback" not in result.stderr
    assert "hunter2" not in result.stderr


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = Server(tmp_path).manage("serve", PORT=str(taken.getsockname()[1]))
    assert "at PORT" in result.stderr


def test_with_a_public_address_the_deploy_check_is_clean(tmp_path):
    site = Server(tmp_path, OHHELL_URL=" HTTPS://Cards.example.org/")
    assert "no issues (0 silenced)" in site.manage("check", "--deploy").stdout
    assert (tmp_path / "data/secret-key").stat().st_mode & 0o077 == 0


def test_every_setting_is_documented():
    read = re.findall(r'env\.\w+\(\s*"(\w+)"', (ROOT / "ohhell_site/settings.py").read_text())
    documented = re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs/hosting.md").read_text(), re.M)
    assert sorted(read) == sorted(documented)


def test_the_home_address_is_read_from_the_interfaces(monkeypatch):
    def having(**addresses):
        adapters = [
            SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
            for name, ip in addresses.items()
        ]
        monkeypatch.setattr(environment.ifaddr, "get_adapters", lambda: adapters)

    having(lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.3.4", wlan0="10.0.0.7")
    assert environment.home_network_address() == "10.0.0.7"
    having(lo="127.0.0.1")
    with pytest.raises(ImproperlyConfigured, match="OHHELL_LAN"):
        environment.home_network_address()


def test_on_the_home_network_a_qr_code_is_printed(settings, capsys):
    settings.LAN, settings.PUBLIC_URL = True, "http://10.0.0.7:8000"
    server.announce()
    printed = capsys.readouterr().out
    assert "http://10.0.0.7:8000/" in printed
    assert printed.count("█") > 50
