import csv
import io
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone
from openpyxl import load_workbook

from game.models import DailyTry, Group, LeagueGame, LeagueResult, Match, Member, ScoreCard, Seat
from game.shared.standings_note import standings_note
from tests.browsers import Browser
from tests.friends.steps import finish_together, group_page, invite, words

from .steps import member, member_page, score, standings, table_of


@pytest.fixture
def ann(friends):
    return friends[0]


def test_the_ranking_is_by_rivals_beaten_after_a_few_games(ann):
    ann.post(f"{group_page(ann)}members/", name="Gran")
    score(ann, "Ann", "Bo", "Cy")
    score(ann, "Ann", "Bo", "Cy")
    score(ann, "Bo", "Ann")
    score(ann, "Gran", "Cy")
    assert standings(ann) == {
        "Ann": ("1", "3", "2", "80%", "67%"),
        "Bo": ("2", "3", "1", "40%", "33%"),
        "Cy": ("3", "3", "0", "20%", "0%"),
        "Gran": ("–", "1", "1", "100%", "100%"),
    }
    ann.get(member_page("Ann"))
    assert "Bo 2 0 1" in words(ann).replace("  ", " ")


def test_matches_and_cards_are_added_up_or_shown_alone(friends, ann):
    finish_together(friends)
    assert "standings" in ann.html
    score(ann, "Ann", "Bo")
    shown = [standings(ann, f"?games={which}") for which in ("all", "online", "cards")]
    assert [table["Ann"][1] for table in shown] == ["2", "1", "1"]
    assert [set(table) for table in shown[1:]] == [{"Ann", "Bo", "Cy"}, {"Ann", "Bo"}]
    assert set(LeagueResult.objects.filter(game__card=None).values_list("rivals")) == {(2,)}


def test_only_a_member_who_was_in_the_standings_moves_up(ann):
    def note(card):
        return standings_note(card=card.pk).words

    assert note(score(ann, "Ann", "Bo")) == ""
    assert note(score(ann, "Bo", "Ann")) == "Bo moves up to place 1."
    ann.post(f"{group_page(ann)}standings/", close=1)
    assert note(score(ann, "Bo", "Ann")) == ""


def test_a_season_is_closed_once_read_later_and_opened_again(ann):
    path = f"{group_page(ann)}standings/"
    score(ann, "Bo", "Ann")
    for _ in range(2):
        ann.post(path, close=1)
    assert "Champion: Bo." in words(ann)
    score(ann, "Ann", "Cy")
    assert (set(standings(ann, "?season=1")), set(standings(ann))) == ({"Ann", "Bo"}, {"Ann", "Cy"})
    ann.post(path, reopen=1)
    assert standings(ann)["Ann"][1] == "2"


def test_a_game_is_left_out_visibly_and_counted_again(ann):
    path, game = f"{group_page(ann)}standings/", score(ann, "Bo", "Ann").game
    ann.post(path, leave_out=game.pk)
    call_command("rebuild_results", stdout=io.StringIO())
    assert standings(ann) == {}
    assert "left out of the standings" in ann.text
    ann.post(path, count=game.pk)
    assert standings(ann)["Bo"][2] == "1"


def test_exports_have_a_line_for_each_player_and_keep_names_as_text(ann):
    ann.post(f"{group_page(ann)}members/", name="=1+1")
    score(ann, "=1+1", "Ann")
    text, book = (ann.client.get(f"{group_page(ann)}results.{each}") for each in ("csv", "xlsx"))
    lines = list(csv.DictReader(io.StringIO(text.content.decode("utf-8-sig"))))
    today = str(timezone.now().date())
    assert [(each["Date"], each["Player"], each["Place"], each["Points"]) for each in lines] == [
        (today, "'=1+1", "1", "11"),
        (today, "Ann", "2", "0"),
    ]
    cell = load_workbook(io.BytesIO(book.content)).active["F2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@pytest.mark.parametrize("page", ["standings/", "results.csv", "members/"])
def test_only_members_read_the_league(ann, page):
    stranger = Browser()
    stranger.create_score_card()
    stranger.get(group_page(ann) + page)
    assert stranger.status == 404


def test_a_strangers_card_cannot_enter_a_group(ann):
    stranger = Browser()
    stranger.create_score_card()
    assert score(stranger, "Bo", "Ann").group is None


def test_a_group_starts_from_a_card_and_takes_an_older_one(me):
    older, first = me.create_score_card("Annie", "Di"), me.create_score_card("Ann", "Bo")
    for _ in range(2):
        me.post(f"{first}group/", group_name="Tuesdays", me=0)
    group = Group.objects.get()
    assert "Tuesdays" in me.get("/").html
    card_id = older.split("/")[2]
    me.post(f"{group.get_absolute_url()}cards/{card_id}/", member0=member("Ann").pk, member1="")
    assert ScoreCard.objects.get(pk=card_id).names == ["Ann", "Di"]
    me.post(f"{first}seating/", add=2, name=" di ")
    assert Member.objects.count() == 3
    me.post(group.get_absolute_url(), next="", name="Ann")
    assert me.seat.member == member("Ann")


def test_a_groups_card_outlasts_its_scorers_history(friends, ann):
    finish_together(friends)
    card, page = score(ann, "Ann", "Bo"), group_page(ann)
    ann.post("/history/delete/")
    card.refresh_from_db()
    assert (card.player, card.names) == (None, ["Former player", "Bo"])
    assert table_of(friends[1], page)["Bo"][1] == "2"
    assert "Ann" not in words(friends[1])


def test_prune_keeps_a_playing_groups_results_and_a_key_holders_history(friends, after_a_match):
    finish_together(friends)
    after_a_match.get_recovery_key()
    Browser().start()
    long_ago = timezone.now() - timedelta(days=400)
    Match.objects.update(updated=long_ago, opened=None)
    Seat.objects.exclude(last_seen=None).update(last_seen=long_ago)
    score(friends[0], "Ann", "Bo")
    call_command("prune", days=365, stdout=io.StringIO())
    assert set(Match.objects.all()) == {friends[0].match, after_a_match.match}
    assert LeagueGame.objects.count() == 2


def test_daily_scores_show_by_choice_and_only_the_first_try_counts(friends, ann):
    page, today, second = group_page(ann), timezone.now().date(), Browser()
    finish_together(friends)
    second.post(invite(ann), member=member("Bo").pk)
    for points, browser in enumerate((friends[1], second), start=771):
        browser.post("/daily/")
        browser.finish()
        DailyTry.objects.filter(player=browser.device.player).update(score=points)
    second.post(f"{page}daily/", show="")
    assert "<td>77" not in ann.get(page).html
    friends[1].post(f"{page}daily/", show="")
    assert ("<td>771" in ann.get(page).html, "<td>772" in ann.html) == (True, False)
    assert "<td>771" in second.get(f"/daily/{today}/").html
