from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0009_rematches_to_groups")]

    operations = [
        migrations.RemoveField(model_name="match", name="invite_key"),
        migrations.RemoveField(model_name="match", name="rematch"),
    ]
