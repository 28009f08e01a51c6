from datetime import timedelta
from typing import Any

from django.core.management import CommandError, call_command
from django.core.management.base import BaseCommand, CommandParser
from django.utils import timezone

from game.models import Handover, Match, ScoreCard

BATCH = 200  # short transactions, so that play goes on meanwhile


class Command(BaseCommand):
    help = "Delete matches and score cards that nobody has touched for a number of days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, required=True)
        parser.add_argument("--dry-run", action="store_true", help="count, but delete nothing")

    def handle(self, *args: Any, days: int, dry_run: bool, **options: Any) -> None:
        if not 1 <= days <= 36500:
            raise CommandError("--days must be from 1 to 36500.")
        cutoff = timezone.now() - timedelta(days=days)
        for model in (Match, ScoreCard):
            old = model.objects.filter(updated__lt=cutoff)
            count = old.count()
            while not dry_run and (batch := list(old.values_list("pk", flat=True)[:BATCH])):
                old.filter(pk__in=batch).delete()
            verb = "Would delete" if dry_run else "Deleted"
            self.stdout.write(f"{verb} {model._meta.verbose_name_plural}: {count}")
        if not dry_run:
            Handover.objects.filter(expires__lt=timezone.now()).delete()
            call_command("clearsessions")
