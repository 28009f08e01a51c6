import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from .taps import finish, start


# At any hour, the date in at least one of these is not the server's.
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_history_shows_the_players_own_date(device, zone):
    page = device(timezone_id=zone)
    start(page, largest_hand=1)
    finish(page)
    page.goto("/history/")
    time = page.locator(".matches time")
    local = datetime.fromisoformat(time.get_attribute("datetime")).astimezone(ZoneInfo(zone))
    expect(time).to_have_text(re.compile(rf"^{local.day} {local:%b}t? {local.year}$"))
