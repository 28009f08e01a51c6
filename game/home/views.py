"""The front page, starting a solo match, and the options."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.engine import parse_cards
from game.matches import moves, summaries
from game.shared.forms import OptionsForm, RulesForm, ScoreCardForm
from game.shared.requests import Request, read_or_post

FAN = parse_cards("TC JD QS KH AS")


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    visitor = request.visitor
    matches = summaries.open_matches(visitor)
    context = {
        "solo": [entry for entry in matches if not entry.match.with_friends],
        "tables": [entry for entry in matches if entry.match.with_friends],
        "preferences": visitor.preferences,
        "fan": FAN,
    }
    return render(request, "game/home/home.html", context)


@require_POST
def start(request: Request) -> HttpResponse:
    visitor = request.visitor
    unfinished = summaries.open_solo_matches(visitor)
    if any(str(entry.match.pk) not in request.POST.getlist("replace") for entry in unfinished):
        return render(request, "game/home/replace.html", {"solo": unfinished})
    player_id = visitor.register_to_create()
    chosen, replacing = visitor.preferences, [entry.match for entry in unfinished]
    return redirect(moves.start_solo(player_id, chosen.options, chosen.level, replacing))


@read_or_post
@never_cache
def options(request: Request) -> HttpResponse:
    visitor = request.visitor
    matches = summaries.open_matches(visitor)
    form = OptionsForm.showing(visitor.preferences)
    if request.method == "POST" and (form := OptionsForm(request.POST)).is_valid():
        visitor.save_preferences(form.preferences)
        later = " Rule changes apply from your next match." if matches else ""
        messages.success(request, f"Options saved.{later}")
        came_from = [
            each.match for each in matches if str(each.match.pk) == request.GET.get("from")
        ]
        return redirect(came_from[0] if came_from else "home")
    return render(request, "game/home/options.html", {"form": form})


@require_safe
def match_length(request: Request) -> HttpResponse:
    """The line under the rule choices, which htmx refreshes as they change."""
    form = RulesForm(request.GET) if "players" in request.GET else ScoreCardForm(request.GET)
    return HttpResponse(form.length)
