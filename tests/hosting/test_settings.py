import json
import re
import socket
from types import SimpleNamespace

import pytest
import requests
from django.core.exceptions import ImproperlyConfigured

from ohhell_site import environment, server
from support.client import Player
from support.server import ROOT, Server, free_port

VARIABLES = re.findall(r'env\.\w+\(\s*"(\w+)"', (ROOT / "ohhell_site/settings.py").read_text())


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "http"),
        ("OHHELL_WORKERS", "0"),
        ("OHHELL_DEBUG", "maybe"),
        ("OHHELL_SECRET_KEY", "hunter2"),
        ("OHHELL_URL", "cards.example.org"),
        ("OHHELL_URL", "https://my cards.example.org"),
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
    assert "no issues" in site.manage("check", "--deploy").stdout


def settings_with(tmp_path, names, **variables):
    code = f"import json; from django.conf import settings as s; print(json.dumps([{names}]))"
    result = Server(tmp_path).manage("shell", "--no-imports", "-c", code, **variables)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_an_empty_variable_means_its_default(tmp_path):
    empty = dict.fromkeys(VARIABLES, "") | {"OHHELL_WORKERS": " "}
    found = settings_with(tmp_path, "str(s.DATA_DIR), s.BIND, s.PORT, s.WORKERS", **empty)
    assert found == [str(tmp_path / "data"), "127.0.0.1", 8000, 2]


def test_without_https_no_proxy_is_believed_and_any_real_name_is_served(new_server):
    with new_server(OHHELL_URL="http://Kártya.example", OHHELL_LIMIT_LOGIN="1") as server:
        visitor = Player(server.url)
        visitor.get("/")
        visitor.http.headers["X-Forwarded-For"] = "192.0.2.1"
        visitor.post("/admin/login/", username="ann", password="wrong")
        visitor.http.headers["X-Forwarded-For"] = "192.0.2.2"
        with pytest.raises(requests.HTTPError, match="429"):
            visitor.post("/admin/login/", username="ann", password="wrong")
        assert visitor.http.get(server.url, headers={"Host": "xn--krtya-xqa.example"}).ok


def test_https_means_one_proxy_and_hsts_for_that_name_alone(tmp_path):
    names = "s.PROXIES, s.SECURE_HSTS_INCLUDE_SUBDOMAINS, s.SECURE_HSTS_PRELOAD"
    assert settings_with(tmp_path, names, OHHELL_URL="https://example.org") == [1, False, False]


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("https://КАРТЫ.example:8443/", "https://xn--80atti9b.example:8443"),
        ("https://cards.example.org.:443", "https://cards.example.org"),
        ("http://[0:0::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_public_address_is_written_as_browsers_write_it(typed, origin):
    assert environment.public_origin(typed) == origin


def test_every_setting_is_documented():
    documented = re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs/hosting.md").read_text(), re.M)
    assert sorted(VARIABLES) == sorted(documented)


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
