from game.models import Match
from tests.browsers import Browser, at_once


def test_it_leaves_the_saved_options_and_the_saved_match_alone(me):
    saved = me.start(players=6, scoring="exact", level="easy").path
    before = Match.objects.values().get(), me.device.session.session_data
    assert me.post("/quick/").path != saved
    assert "Round 1 of 7" in me.text
    assert (me.match.level, me.match.options["scoring"]) == ("easy", "standard")
    me.finish()
    assert 'action="/quick/"' in me.html
    assert (Match.objects.values().get(kind=""), me.device.session.session_data) == before
    assert f'action="{saved}continue/"' in me.get("/").html
    assert "Quick game against Easy" in me.get("/history/").html


def test_play_does_not_replace_it_and_another_tap_resumes_it(me):
    quick = me.post("/quick/").path
    me.finish_round()
    assert me.post("/play/").path not in ("", quick)
    assert me.post("/quick/").path == quick
    assert "that you left unfinished" in me.text
    me.finish()
    assert me.post("/quick/").path != quick


def test_two_taps_at_once_make_one_match(me):
    me.get("/")
    twin = Browser()
    twin.client.cookies = me.client.cookies
    first, second = at_once(lambda: me.post("/quick/").path, lambda: twin.post("/quick/").path)
    assert first == second == Match.objects.get().get_absolute_url()


def test_it_counts_toward_the_hourly_limit(me, settings):
    settings.HOURLY_LIMITS = settings.HOURLY_LIMITS | {"create": 1}
    me.post("/quick/")
    other = Browser()
    other.post("/quick/")
    assert (other.status, Match.objects.count()) == (429, 1)
