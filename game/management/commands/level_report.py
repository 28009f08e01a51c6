from typing import Any

from django.core.management.base import BaseCommand

from ..files import migrated_database
from ..level_results import FEWEST_MATCHES, RoundMean, results_by_level


class Command(BaseCommand):
    help = "Tell how each level of computer does against this site’s players. It names nobody."

    def handle(self, *args: Any, **options: Any) -> None:
        migrated_database()
        results, damaged = results_by_level()
        for level, result in results.items():
            if not result.people_made.rounds:
                self.stdout.write(f"{level.title()}: no rounds against people\n\n")
                continue
            lines = [
                f"{level.title()} ({_sample(result.people_made)})",
                f"Bids made by computers: {_figure(result.computers_made, '.1%')}",
                f"Bids made by people: {_figure(result.people_made, '.1%')}",
                f"Computers’ lead in bids made: {_figure(result.lead_in_bids_made, '+.1%')}",
            ]
            if (points := result.lead_in_points).rounds:
                lines.append(
                    f"Computers’ lead in points a round: {_figure(points, '+.2f')} "
                    f"(standard scoring only, {_sample(points)})"
                )
            self.stdout.write("\n  ".join(lines) + "\n\n")
        self.stdout.write(f"± gives a 95% interval, once there are {FEWEST_MATCHES} matches.")
        self.stdout.write(f"Damaged matches skipped: {damaged}")


def _sample(measure: RoundMean) -> str:
    return f"matches: {measure.matches:,}, rounds: {measure.rounds:,}"


def _figure(measure: RoundMean, style: str) -> str:
    interval = "" if measure.interval is None else f" ± {measure.interval:{style.lstrip('+')}}"
    return f"{measure.mean:{style}}{interval}"
