from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone

from game.models import Match, ScoreCard, Seat
from tests.browsers import Browser, everything_stored, let_time_pass


def test_old_matches_go_only_by_command_and_not_in_a_dry_run(me, friends, capsys):
    me.start()
    let_time_pass(me.match, 40 * 86400)
    stored = everything_stored()
    call_command("prune", "--days=30", "--dry-run")
    assert "Would delete matches: 1" in capsys.readouterr().out
    assert everything_stored() == stored
    call_command("prune", "--days=30")
    assert list(Match.objects.all()) == [friends[0].match]


def test_any_use_keeps_a_game_from_being_pruned(friends, me):
    solo = Browser()
    solo.start()
    watch = solo.get(f"{solo.create_score_card()}share/").invite
    long_ago = timezone.now() - timedelta(days=30)
    for model in (Match, ScoreCard):
        model.objects.update(updated=long_ago)
    Seat.objects.update(last_seen=long_ago)
    me.post(friends[0].table.invite, name="Di")
    me.get(watch)
    solo.open()
    call_command("prune", "--days=7")
    assert (Match.objects.count(), ScoreCard.objects.count()) == (2, 1)
