import pytest

from game.errors import TooManyError
from game.players import limits
from tests.browsers import Browser, at_once

pytestmark = pytest.mark.usefixtures("real_transactions")


@pytest.mark.parametrize(
    ("action", "attempt"),
    [
        ("create", lambda browser: browser.post("/friends/", name="Ann")),
        ("create", lambda browser: browser.post("/play/")),
        ("login", lambda browser: browser.post("/admin/login/", username="a", password="b")),
    ],
)
def test_a_limit_refuses_one_address_and_not_another(settings, action, attempt):
    settings.HOURLY_LIMITS = settings.HOURLY_LIMITS | {action: 2}
    browsers = [Browser(), Browser(), Browser(), Browser(REMOTE_ADDR="127.0.0.2")]
    for browser in browsers:
        attempt(browser)
    assert [browser.status for browser in browsers] == [200, 200, 429, 200]
    assert "allowed 2" in browsers[2].text
    assert int(browsers[2].response["Retry-After"]) > 0


def test_the_analysis_limit_stops_hints_but_not_play(me, settings):
    settings.HOURLY_LIMITS = settings.HOURLY_LIMITS | {"analyse": 1}
    me.start()
    assert not me.open("hint/").notice
    assert "allowed 1 hints" in me.open("hint/").notice
    assert not me.act().notice


def test_a_limit_holds_under_a_race(settings):
    settings.HOURLY_LIMITS = {"create": 3}

    def attempt():
        try:
            limits.count("create", "127.0.0.1")
        except TooManyError:
            return False
        return True

    assert sum(at_once(*[attempt] * 8)) == 3


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (1, "2001:db8::1:2", "2001:db8::/64"),
        (1, "nonsense", "127.0.0.1"),
    ],
)
def test_only_our_own_proxies_are_believed(settings, proxies, forwarded, address):
    settings.PROXIES = proxies
    meta = {"REMOTE_ADDR": "127.0.0.1", "HTTP_X_FORWARDED_FOR": forwarded}
    assert limits.address_of(meta) == address
