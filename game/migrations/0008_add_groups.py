import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import game.models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0007_add_mistakes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Guest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=28)),
                ("face", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "may_watch",
                    models.BooleanField(
                        default=False, help_text="Came by the link, or was let in."
                    ),
                ),
                ("last_seen", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_watched", models.DateTimeField(blank=True, null=True)),
                (
                    "request",
                    models.CharField(
                        choices=[
                            ("none", "None"),
                            ("to_watch", "To Watch"),
                            ("for_seat", "For Seat"),
                            ("agreed", "Agreed"),
                            ("declined", "Declined"),
                            ("owner_returned", "Owner Returned"),
                        ],
                        default="none",
                        max_length=14,
                    ),
                ),
                ("asked", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.AddField(
            model_name="devicelink",
            name="form_id",
            field=models.UUIDField(
                blank=True, help_text="The form it is from.", null=True, unique=True
            ),
        ),
        migrations.AddField(
            model_name="lostseat",
            name="agreed_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.seat",
            ),
        ),
        migrations.AddField(
            model_name="lostseat",
            name="seat",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.seat",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="ended_early",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="has_guests",
            field=models.BooleanField(default=False, help_text="If not, pages look for none."),
        ),
        migrations.AddField(
            model_name="match",
            name="news",
            field=models.JSONField(
                blank=True, default=list, help_text="What was said in the last minute."
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="rules_form",
            field=models.UUIDField(blank=True, help_text="The form that set the rules.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="face",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="first_round",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="A latecomer’s. A computer played the rounds before it."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="mutes_reactions",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="wants_to_end",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="lostseat",
            name="reason",
            field=models.CharField(
                choices=[
                    ("removed", "Removed"),
                    ("left", "Left"),
                    ("moved", "Moved"),
                    ("given_away", "Given Away"),
                    ("taken_back", "Taken Back"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "invite_key",
                    models.CharField(default=game.models.new_secret, max_length=32, unique=True),
                ),
                ("code", models.CharField(blank=True, max_length=6, null=True, unique=True)),
                ("code_expires", models.DateTimeField(blank=True, null=True)),
                ("allows_watching", models.BooleanField(default=True)),
                (
                    "next_rules",
                    models.JSONField(
                        blank=True,
                        help_text="Options and level, if not those of the last match.",
                        null=True,
                    ),
                ),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "members",
                    models.ManyToManyField(blank=True, related_name="groups", to="game.player"),
                ),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="group",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="matches",
                to="game.group",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["lobby", "playing"])),
                fields=("group",),
                name="one_open_match",
            ),
        ),
        migrations.AddField(
            model_name="guest",
            name="agreed_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.seat",
            ),
        ),
        migrations.AddField(
            model_name="guest",
            name="group",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="guests",
                to="game.group",
            ),
        ),
        migrations.AddField(
            model_name="guest",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="visits", to="game.player"
            ),
        ),
        migrations.AddField(
            model_name="guest",
            name="seat",
            field=models.ForeignKey(
                blank=True,
                help_text="The one asked for, or promised.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="game.seat",
            ),
        ),
        migrations.AddConstraint(
            model_name="guest",
            constraint=models.UniqueConstraint(fields=("group", "player"), name="one_visit"),
        ),
    ]
