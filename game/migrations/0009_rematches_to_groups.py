"""Each chain of rematches becomes one group, which takes over its invite link."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations


def rematches_to_groups(apps: Apps, schema_editor: object) -> None:
    groups, seats = (apps.get_model("game", name).objects for name in ("Group", "Seat"))
    matches: Any = apps.get_model("game", "Match").objects.filter(with_friends=True)
    earlier = dict(matches.exclude(rematch=None).values_list("rematch", "pk"))
    for latest in list(matches.filter(rematch=None).only("invite_key", "updated")):
        chain = [latest.pk]
        while chain[-1] in earlier:
            chain.append(earlier[chain[-1]])
        link = {"invite_key": latest.invite_key} if latest.invite_key else {}
        group = groups.create(updated=latest.updated, **link)
        matches.filter(pk__in=chain).update(group=group)
        # Those who left before the latest match still had its link. Those who were removed go.
        people = seats.filter(match__in=chain).exclude(player=None)
        removed = latest.lost_seats.filter(reason="removed").values("player")
        group.members.set(set(people.exclude(player__in=removed).values_list("player", flat=True)))


class Migration(migrations.Migration):
    dependencies = [("game", "0008_add_groups")]

    operations = [migrations.RunPython(rematches_to_groups, migrations.RunPython.noop)]
