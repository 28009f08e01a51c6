from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import StringConverter

from .views import coach, friends, history, home, keeper, report, table


class KeyConverter(StringConverter):
    """The secret in a link, forgiving capitals and the punctuation that chat apps leave on."""

    def to_python(self, value: str) -> str:
        return value.lower().strip(" .,;:!?)>\"'")


register_converter(KeyConverter, "key")

round_urls = [
    path("", coach.review, name="review"),
    path("pointer/", coach.pointer, name="pointer"),
    path("practice/", coach.practice, name="practice"),
]
match_urls: list[URLPattern | URLResolver] = [
    path("", table.table, name="table"),
    path("move/", table.move, name="move"),
    path("next/", table.next_round, name="next_round"),
    path("changes/", table.changes, name="changes"),
    path("scores/", table.scores, name="scores"),
    path("hint/", coach.hint, name="hint"),
    path("round/<int:round_number>/", include(round_urls)),
    path("report/", report.report, name="report"),
    path("share/", report.share, name="share"),
    path("share/withdraw/", report.withdraw, name="withdraw_replay"),
    path("invite/withdraw/", friends.withdraw_invite, name="withdraw_invite"),
    path("device/withdraw/", friends.withdraw_seat_link, name="withdraw_seat_link"),
    path("arrange/", friends.arrange, name="arrange"),
    path("seats/", friends.seats, name="seats"),
    path("nearby/", friends.nearby, name="nearby"),
    path("leave/", friends.leave, name="leave"),
    path("again/", friends.play_again, name="play_again"),
    path("device/", friends.seat_link, name="seat_link"),
]
keeper_urls = [
    path("", keeper.card, name="keeper"),
    path("seating/", keeper.seating, name="keeper_seating"),
    path("share/", keeper.share, name="keeper_share"),
    path("share/withdraw/", keeper.withdraw, name="keeper_withdraw"),
    path("scores.csv", keeper.export, name="keeper_export"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("match/<uuid:match_id>/", include(match_urls)),
    path("match/<uuid:match_id>/as/<int:position>/", include(match_urls)),
    path("play/", home.start, name="start"),
    path("options/", home.options, name="options"),
    path("options/length/", home.match_length, name="match_length"),
    path("friends/", friends.create, name="create_table"),
    path("history/", history.overview, name="history"),
    path("history/download/", history.download, name="download"),
    path("history/delete/", history.delete, name="delete_history"),
    path("history/carry/", history.offer, name="offer_history"),
    path("history/carry/<key:key>/withdraw/", history.withdraw_link, name="withdraw_carry"),
    path("history/devices/<int:device_id>/", history.unlink, name="unlink"),
    path("keep-score/", keeper.create, name="create_keeper"),
    path("keep-score/<uuid:card_id>/", include(keeper_urls)),
    # Links for other people and devices. Each key grants only what its view does.
    path("join/<key:key>/", friends.join, name="join"),
    path("seat/<key:key>/", friends.take_seat, name="take_seat"),
    path("carry/<key:key>/", history.carry, name="carry"),
    path("replay/<key:key>/", report.replay, name="replay"),
    path("replay/<key:key>/round/<int:round_number>/", report.replay, name="replay_round"),
    path("scores/<key:key>/", keeper.watch, name="keeper_watch"),
]
