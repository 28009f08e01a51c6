"""Format 2, step 1 of 3: the new tables and columns, beside the tokens that they replace.

PostgreSQL cannot change a table's rows and its columns in one transaction, hence three steps.
"""

from django.db import migrations, models
from django.utils import timezone

import game.models


def automatic_id() -> models.BigAutoField[int, int]:
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [("game", "0001_initial"), ("sessions", "0001_initial")]

    operations = [
        migrations.CreateModel("Player", [("id", automatic_id())]),
        migrations.CreateModel(
            "Device",
            [
                ("id", automatic_id()),
                ("session", models.OneToOneField("sessions.session", models.CASCADE)),
                ("player", models.ForeignKey("game.player", models.PROTECT, "devices")),
                (
                    "label",
                    models.CharField(
                        max_length=40, blank=True, help_text="Such as “Safari on iPhone”."
                    ),
                ),
                ("last_used", models.DateTimeField(default=timezone.now)),
            ],
        ),
        migrations.CreateModel(
            "DeviceLink",
            [
                (
                    "key",
                    models.CharField(
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                        default=game.models.new_secret,
                    ),
                ),
                ("player", models.ForeignKey("game.player", models.CASCADE, "device_links")),
                ("expires", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            "LostSeat",
            [
                ("id", automatic_id()),
                (
                    "match",
                    models.ForeignKey("game.match", models.CASCADE, "lost_seats", db_index=False),
                ),
                ("player", models.ForeignKey("game.player", models.CASCADE, "lost_seats")),
                (
                    "reason",
                    models.CharField(
                        max_length=7,
                        choices=[("removed", "Removed"), ("left", "Left"), ("moved", "Moved")],
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=["match", "player"], name="one_reason")
                ]
            },
        ),
        migrations.RenameField("seat", "player", "token"),
        migrations.AddField(
            "seat",
            "player",
            models.ForeignKey(
                "game.player",
                models.PROTECT,
                "seats",
                null=True,
                blank=True,
                help_text="Empty for a computer.",
            ),
        ),
        migrations.AddField(
            "seat", "replay_key", models.CharField(max_length=32, blank=True, db_index=True)
        ),
        migrations.AddField("seat", "search_name", models.TextField(blank=True, editable=False)),
        migrations.RenameField("scorecard", "player", "token"),
        migrations.AddField(
            "scorecard",
            "player",
            models.ForeignKey("game.player", models.PROTECT, "score_cards", null=True),
        ),
        migrations.AddField(
            "scorecard", "search_names", models.TextField(blank=True, editable=False)
        ),
        migrations.AddField(
            "scorecard",
            "opened",
            models.DateTimeField(null=True, blank=True, help_text="Keeps it from being pruned."),
        ),
        migrations.AddField(
            "match",
            "opened",
            models.DateTimeField(null=True, blank=True, help_text="Keeps it from being pruned."),
        ),
    ]
