from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.engine import parse_cards
from game.engine.rules.options import LARGEST_HANDS
from game.matches.summaries import open_matches
from game.shared.forms import RulesForm
from game.shared.requests import Request, read_or_post

from . import solo
from .forms import OptionsForm

FAN = parse_cards("TC JD QS KH AS")


@require_safe
@never_cache
def home(request: Request) -> HttpResponse:
    matches = open_matches(request.visitor)
    context = {
        "solo": [match for match in matches if match.is_solo],
        "tables": [match for match in matches if not match.is_solo],
        "preferences": request.visitor.preferences,
        "fan": FAN,
    }
    return render(request, "game/home/home.html", context)


@require_POST
def start(request: Request) -> HttpResponse:
    visitor = request.visitor
    # One at most, unless two devices that each had one are now linked.
    unfinished = [match for match in open_matches(visitor) if match.is_solo]
    if any(str(match.id) not in request.POST.getlist("replace") for match in unfinished):
        return render(request, "game/home/replace.html", {"solo": unfinished})
    player_id, chosen = visitor.register_to_create(), visitor.preferences
    replacing = [match.id for match in unfinished]
    return redirect(solo.start_solo(player_id, chosen.options, chosen.level, replacing))


@read_or_post
@never_cache
def options(request: Request) -> HttpResponse:
    visitor = request.visitor
    matches = open_matches(visitor)
    form = OptionsForm.showing(visitor.preferences)
    if request.method == "POST" and (form := OptionsForm(request.POST)).is_valid():
        visitor.save_preferences(form.preferences)
        later = " Rule changes apply from your next match." if matches else ""
        messages.success(request, f"Options saved.{later}")
        came_from = [match.url for match in matches if str(match.id) == request.GET.get("from")]
        return redirect(came_from[0] if came_from else "home")
    return render(request, "game/home/options.html", {"form": form})


@require_safe
def match_length(request: Request) -> HttpResponse:
    """The line under the rule choices, which htmx refreshes as they change."""
    query = request.GET.dict()
    # A score card's form has names where the others have a number of players.
    names = sum(bool(text.strip()) for field, text in query.items() if field.startswith("name"))
    return HttpResponse(RulesForm({"players": max(names, min(LARGEST_HANDS)), **query}).length)
