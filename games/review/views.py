"""The review's pages. Anyone who may see a match's cards may see what follows from them."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import addresses
from accounts.guests import current_user, signed_in
from games.review.attempt import Attempt, AttemptUpdate, RoundPage
from games.review.forms import AttemptForm
from games.review.over_time import OverTime
from games.review.overview import Overview
from games.review.replay import Replay
from games.review.subject import Subject, is_open_to, subject_for
from games.table.projections.player_view import PlayerView
from games.table.records import read_rounds
from games.table.views.decorators import go_to, open_table
from games.table.views.table_screen import is_htmx

View = Callable[..., HttpResponse]


def of_a_match_that_is_over(view: View) -> View:
    """Gives the view its subject in place of the match's code."""

    @require_safe
    @wraps(view)
    def wrapper(request: HttpRequest, code: str, **numbers: int) -> HttpResponse:
        table, user = open_table(request, code), current_user(request)
        read_rounds([table])
        seen = PlayerView.of(table, user)
        if is_open_to(seen):
            subject = subject_for(table, seen, user, request.GET.get("seat", ""))
            return view(request, subject, **numbers)
        if table.match.was_given_up:
            messages.info(request, _("No round was played to its end, so there is no review."))
        else:  # the same whether it runs or has ended unseen, or this would be a spoiler
            messages.info(request, _("The review opens once the last card is turned over."))
        return go_to(request, table.match.get_absolute_url())

    return wrapper


@of_a_match_that_is_over
def overview(request: HttpRequest, subject: Subject) -> HttpResponse:
    link = addresses.shared_url(request, subject.public_address)
    return Overview.of(subject, link).render(request)


@of_a_match_that_is_over
def try_again(request: HttpRequest, subject: Subject, number: int) -> HttpResponse:
    if not 1 <= number <= len(subject.hands):
        raise Http404
    form = AttemptForm(request.GET)
    problem, status = ("", 200) if form.is_valid() else (str(form.errors["cards"][0]), 422)
    order = form.cleaned_data.get("cards") or subject.hands[number - 1][subject.seat]
    attempt = Attempt.of(subject, number, order, problem)
    if is_htmx(request):
        return AttemptUpdate(attempt).render(request, status=status)
    return RoundPage.of(subject, number, order, attempt).render(request, status=status)


@of_a_match_that_is_over
def replay(request: HttpRequest, subject: Subject, number: int, trick: int) -> HttpResponse:
    if number > len(subject.hands) or not 1 <= trick <= len(subject.view.result(number).tricks):
        raise Http404
    return Replay.of(subject, number, trick).render(request, "table" if is_htmx(request) else "")


@require_safe
@login_required
def over_time(request: HttpRequest) -> HttpResponse:
    return OverTime.of(signed_in(request)).render(request, "panel" if is_htmx(request) else "")
