"""Saved matches, for the operator to read. The cards of an unfinished round stay hidden."""

from functools import cached_property
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from .display import words
from .display.review import Step
from .display.sheet import Sheet
from .models import Match
from .services.records import Scores
from .services.refusals import DamagedError
from .services.sittings import read_match

admin.site.site_header = admin.site.site_title = "Oh Hell admin"


class LookAheadPaginator(Paginator[Match]):
    """Counts only a few pages past the one shown, so a long history costs nothing more."""

    pages_counted = 1

    @cached_property
    def count(self) -> int:
        matches: Any = self.object_list
        return int(matches.order_by().values("pk")[: self.most].count())

    @property
    def most(self) -> int:
        return self.pages_counted * self.per_page


@admin.register(Match)
class MatchAdmin(admin.ModelAdmin[Match]):
    list_display = ["__str__", "people", "status", "progress", "level", "created"]
    view_on_site = False
    list_filter = ["status", "level", "with_friends", "created"]
    search_fields = ["id__istartswith", "seats__name"]
    search_help_text = "A player’s name, or the start of a match’s id."
    ordering = ["-created"]
    sortable_by = ["created"]
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    fields = ("id", "status", "level", "with_friends", "rules", "players", "created", "updated")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).defer("rounds").prefetch_related("seats")

    def get_paginator(
        self,
        request: HttpRequest,
        queryset: QuerySet[Match],
        per_page: int,
        *args: Any,
        **kwargs: Any,
    ) -> Paginator[Match]:
        paginator = LookAheadPaginator(queryset, per_page)
        page = request.GET.get("p", "")
        paginator.pages_counted = 20 + (int(page[:7]) if page.isdecimal() else 0)
        return paginator

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    @admin.display
    def progress(self, match: Match) -> str:
        try:
            scores = Scores(match)
        except DamagedError:
            return "Damaged"
        return f"{len(scores.results)} of {words.counted(len(scores.options.hand_sizes), 'round')}"

    @admin.display
    def people(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all() if seat.is_person)

    @admin.display
    def players(self, match: Match) -> str:
        seats = list(match.seats.all())
        names = [seat.name if seat.is_person else f"{seat.name} (computer)" for seat in seats]
        try:
            totals = Scores(match).totals_after()
        except DamagedError:
            return ", ".join(names)
        return ", ".join(f"{name} {total}" for name, total in zip(names, totals, strict=False))

    @admin.display
    def rules(self, match: Match) -> str:
        try:
            return words.rules_in_brief(Scores(match).options)
        except DamagedError:
            return "Damaged"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        match = kwargs["obj"]
        seats = list(match.seats.all())
        names = [seat.name for seat in seats]
        try:
            record = read_match(match, seats)
            finished = [record.positions(index) for index in range(len(record.results))]
        except DamagedError as error:
            context["damage"] = error
        else:
            context["sheet"] = Sheet(record.options, names, record.results)
            context["rounds"] = [
                [Step(positions, step, names) for step in range(positions[0].hand_size + 1)]
                for positions in finished
            ]
        return super().render_change_form(request, context, *args, **kwargs)
