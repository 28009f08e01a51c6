from django.urls import path

from . import lobby_views, views

# Under /match/<id>/.
match_urls = [
    path("arrange/", lobby_views.arrange, name="arrange"),
    path("leave/", views.leave, name="leave"),
    path("again/", views.play_again, name="play_again"),
    path("invite/withdraw/", lobby_views.withdraw_invite, name="withdraw_invite"),
    path("device/", views.seat_link, name="seat_link"),
    path("device/withdraw/", views.withdraw_seat_link, name="withdraw_seat_link"),
]
urlpatterns = [
    path("friends/", views.create, name="create_table"),
    path("join/<key:key>/", views.join, name="join"),
    path("seat/<key:key>/", views.take_seat, name="take_seat"),
]
