"""What is stored. docs/architecture.md gives the formats of the JSON fields."""

import secrets
import uuid
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from .engine import LEVELS

FORMAT = 1
NAME_LENGTH = 24
AWAY_AFTER = timedelta(seconds=20)


def new_secret() -> str:
    """128 random bits, for a player token or a private link."""
    return secrets.token_hex(16)


class Match(models.Model):
    class Status(models.TextChoices):
        LOBBY = "lobby", "In the lobby"
        PLAYING = "playing"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    status = models.CharField(max_length=9, choices=Status, default=Status.LOBBY)
    level = models.CharField(max_length=8, choices=[(level, level.title()) for level in LEVELS])
    with_friends = models.BooleanField(default=False)
    hints = models.BooleanField(default=True)

    format = models.PositiveSmallIntegerField(default=FORMAT)
    options = models.JSONField()
    rounds = models.JSONField(default=list, help_text="The cards as dealt, and the moves.")
    results = models.JSONField(default=list, help_text="Bids and tricks of the finished rounds.")
    turn = models.PositiveIntegerField(default=0, help_text="Deals and moves so far.")
    revision = models.PositiveIntegerField(default=0, help_text="Rises with any visible change.")

    invite_key = models.CharField(max_length=32, unique=True, null=True, blank=True)
    replay_key = models.CharField(max_length=32, unique=True, null=True, blank=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")
    created = models.DateTimeField(default=timezone.now, db_index=True)
    updated = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"Match {str(self.id)[:8]}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH + 4)  # room to tell equal names apart
    player = models.CharField(
        max_length=32, blank=True, db_index=True, help_text="A player token; blank for a computer."
    )

    # The rest is used only among friends.
    key = models.CharField(max_length=32, unique=True, null=True, blank=True)
    joined = models.DateTimeField(null=True, blank=True)
    last_seen = models.DateTimeField(null=True, blank=True, help_text="Empty after leaving.")
    stand_in = models.BooleanField(default=False, help_text="A computer is playing for them.")
    summaries_read = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["match", "position"], name="one_to_a_seat")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_person(self) -> bool:
        return bool(self.player)

    @property
    def plays_itself(self) -> bool:
        return self.stand_in or not self.is_person

    @property
    def is_away(self) -> bool:
        """Meaningful among friends, whose open pages keep `last_seen` fresh."""
        recent = self.last_seen is not None and timezone.now() - self.last_seen < AWAY_AFTER
        return self.is_person and not recent


class Review(models.Model):
    """The coach's analysis of one seat's choices in one finished round."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="reviews", db_index=False)
    round_index = models.PositiveSmallIntegerField()
    choices = models.JSONField()
    cost = models.FloatField(help_text="The expected points given up.")
    expert_points = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "round_index"], name="one_review")]

    def __str__(self) -> str:
        return f"Review of round {self.round_index + 1}"


class ScoreCard(models.Model):
    """The score of a game played with real cards."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.CharField(max_length=32, db_index=True)
    watch_key = models.CharField(max_length=32, unique=True, default=new_secret)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    names = models.JSONField()
    sheet = models.JSONField(help_text="The options, the seating and the entries.")
    revision = models.PositiveIntegerField(default=0)
    updated = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Score card {str(self.id)[:8]}"

    def get_absolute_url(self) -> str:
        return reverse("keeper", args=[self.id])


class Handover(models.Model):
    """A private link that lets another device share a browser's player tokens."""

    key = models.CharField(max_length=32, primary_key=True, default=new_secret)
    players = models.JSONField()
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Handover until {self.expires:%Y-%m-%d %H:%M}"


class Usage(models.Model):
    """How often one address has done one limited thing in one hour."""

    key = models.CharField(max_length=80, primary_key=True)
    hour = models.PositiveIntegerField(db_index=True)
    count = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.key
