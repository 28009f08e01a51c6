"""What friends do at a table, for the tests of several features."""

import re
from datetime import timedelta

from django.utils import timezone

from game.matches.record import MatchRecord
from game.models import Match, Seat
from tests.browsers import play_together, start_together


def names(browser):
    return [seat.name for seat in browser.match.seats.all()]


def invite(browser):
    return f"/join/{browser.match.group.invite_key}/"


def group_page(browser):
    return browser.match.group.get_absolute_url()


def words(browser):
    """The page's text, without its markup."""
    return " ".join(re.sub(r"<[^>]+>", "", browser.text).split())


def let_in(host):
    return host.send("guests/", let_in=host.open().find(r'name="let_in" value="(\d+)"'))


def finish_together(friends, **options):
    start_together(friends, **{"largest_hand": 1} | options)
    play_to_the_end(friends)


def play_to_the_end(friends):
    play_together(friends, until=lambda: friends[0].match.is_over)
    for browser in friends:
        browser.open()


def finish_round(friends):
    before = len(friends[0].match.results)
    play_together(friends, until=lambda: len(friends[0].match.results) > before)


def deal_next(friends):
    for browser in friends:
        if browser.open().is_summary:
            browser.act()


def cards_shown(browser, match):
    """Of the cards that are still in anyone's hand: the seats that they belong to."""
    hands = MatchRecord(Match.objects.get(pk=match.pk)).position.hands
    return {seat for seat, hand in enumerate(hands) if any(c.name in browser.html for c in hand)}


def fall_silent(browser, seconds):
    seen = timezone.now() - timedelta(seconds=seconds)
    Seat.objects.filter(pk=browser.seat.pk).update(last_seen=seen)


def a_week_passes():
    then = timezone.now() - timedelta(days=7)
    Seat.objects.exclude(last_seen=None).update(last_seen=then)
    Match.objects.update(updated=then, news=[])


def age_news(seconds):
    for match in Match.objects.all():
        match.news = [item | {"at": item["at"] - seconds} for item in match.news]
        match.save(update_fields=["news"])
