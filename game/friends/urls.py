from django.urls import path

from . import invite_views, lobby_views, views

# Under /match/<id>/.
match_urls = [
    path("arrange/", lobby_views.arrange, name="arrange"),
    path("remove/<int:seat_id>/", lobby_views.remove, name="remove"),
    path("face/", views.choose_face, name="choose_face"),
    path("guests/", views.answer_guest, name="answer_guest"),
    path("end/", views.end_early, name="end_early"),
    path("leave/", views.leave, name="leave"),
    path("again/", views.play_again, name="play_again"),
    path("invite/", invite_views.invite, name="invite"),
    path("invite/withdraw/", invite_views.withdraw, name="withdraw_invite"),
    path("device/", views.seat_link, name="seat_link"),
    path("device/withdraw/", views.withdraw_seat_link, name="withdraw_seat_link"),
]
urlpatterns = [
    path("friends/", views.create, name="create_table"),
    path("seat/<key:key>/", views.take_seat, name="take_seat"),
]
