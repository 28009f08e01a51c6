"""This browser's past matches."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ..display.progress import Progress
from ..services import history, limits
from ..services.visitors import Visitor
from .common import Request, address, read_or_post
from .sharing import link_page

PAGE_LENGTH = 20


@require_safe
@never_cache
def overview(request: Request) -> HttpResponse:
    tokens = Visitor(request.session).tokens
    entries = history.past_matches(tokens)
    page = Paginator(entries, PAGE_LENGTH).get_page(request.GET.get("page"))
    context = {"progress": Progress(entries), "page": page, "has_played": bool(tokens)}
    return render(request, "game/history.html", context)


@require_safe
@never_cache
def download(request: Request) -> HttpResponse:
    response = JsonResponse(
        history.export(Visitor(request.session).tokens),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
    )
    response["Content-Disposition"] = 'attachment; filename="oh-hell-matches.json"'
    return response


@read_or_post
@never_cache
def delete(request: Request) -> HttpResponse:
    if request.method != "POST":
        return render(request, "game/delete_history.html")
    history.forget(Visitor(request.session).tokens)
    messages.success(request, "Your past matches are deleted.")
    return redirect("history")


@require_POST
def offer(request: Request) -> HttpResponse:
    visitor = Visitor(request.session)
    limits.spend("create", address(request))
    visitor.token()
    return link_page(
        request,
        reverse("carry", args=[history.offer_handover(visitor.tokens).key]),
        title="Carry your matches",
        detail="Open this on your other device within a day. Whoever opens it can see and play "
        "all of your matches, so keep it to yourself.",
        back=reverse("history"),
    )


@read_or_post
@never_cache
def carry(request: Request, key: str) -> HttpResponse:
    handover = history.find_handover(key)
    if request.method != "POST":
        return render(request, "game/carry.html")
    Visitor(request.session).adopt(handover.players)
    messages.success(request, "This device now shares those matches.")
    return redirect("history")
