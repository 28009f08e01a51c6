import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import game.models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0005_sync_score_cards"),
    ]

    operations = [
        migrations.CreateModel(
            name="RuleSet",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("format", models.PositiveSmallIntegerField(default=2)),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "opened",
                    models.DateTimeField(
                        blank=True, help_text="Keeps it from being pruned.", null=True
                    ),
                ),
                (
                    "key",
                    models.CharField(default=game.models.new_secret, max_length=32, unique=True),
                ),
                ("name", models.CharField(max_length=40)),
                ("options", models.JSONField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rule_sets",
                        to="game.player",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
