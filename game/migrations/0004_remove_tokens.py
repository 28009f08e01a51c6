"""Format 2, step 3 of 3: the tokens go."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0003_tokens_to_players")]

    operations = [
        migrations.DeleteModel("Handover"),
        migrations.RemoveField("match", "replay_key"),
        migrations.RemoveField("seat", "token"),
        migrations.RemoveField("scorecard", "token"),
        migrations.AlterField(
            "scorecard", "player", models.ForeignKey("game.player", models.PROTECT, "score_cards")
        ),
        migrations.AlterField("match", "format", models.PositiveSmallIntegerField(default=2)),
        migrations.AlterField("scorecard", "format", models.PositiveSmallIntegerField(default=2)),
    ]
