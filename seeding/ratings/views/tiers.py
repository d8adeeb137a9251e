"""An event's ratings and tiers, and the criteria behind them."""

from collections import Counter
from dataclasses import asdict, replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from seeding.ratings.engine.strength import Basis
from seeding.ratings.engine.tier_criteria import WCC, Period, TierCriterion
from seeding.ratings.forms.tiers import CriterionFormSet, JudgementSheet
from seeding.ratings.services.history import imported_events, known_classes
from seeding.ratings.services.name_matches import name_matches
from seeding.ratings.services.reasons import LEVEL_NAMES
from seeding.ratings.services.strength import field_strength
from seeding.ratings.services.tier_criteria import CriteriaList, criteria_of, set_criteria, wcc_criteria
from seeding.rotation.services.tiers import TIERS, judge_entrants, projected_tiers
from tournaments.access import actor_of, organiser
from tournaments.forms.edits import ShownVersion
from tournaments.forms.rendering import refusals_as_messages
from tournaments.forms.values import whole_number
from tournaments.models import Event, Stage


@organiser
def tiers(request: HttpRequest, event: Event) -> HttpResponse:
    sheet = JudgementSheet(event.entrants.all(), request.POST)
    if request.method == "POST" and not sheet.faulty:
        with refusals_as_messages(request):
            count = judge_entrants(event, actor_of(request), sheet.edited)
            saved = ngettext("Saved %(count)d entrant.", "Saved %(count)d entrants.", count)
            messages.success(request, saved % {"count": count} if count else _("Nothing had changed."))
            return redirect(request.get_full_path())

    field = field_strength(event)
    strengths, projected = field.by_entrant, projected_tiers(event, field.by_entrant)
    rows = [
        (row, strengths[row.entrant.pk], projected.get(row.entrant.pk))
        for row in sheet.rows
        if not row.entrant.has_left and row.entrant.pk in strengths
    ]
    rows.sort(key=lambda each: (each[1].rank is None, each[1].rank or 0))
    unseeded = sum(not tier for _row, _strength, tier in rows)
    # Those placed by hand stay in this view, so that saving does not make them vanish from it.
    newcomers = [each for each in rows if each[1].basis not in (Basis.RESULTS, Basis.TYPED)]
    organisation = event.tournament.organisation
    players = {player.pk for row in sheet.rows for player in row.entrant.players}
    matches = name_matches(organisation, imported_events(organisation).values(), players)
    only_newcomers = request.GET.get("show") == "newcomers" and not sheet.faulty
    context = {
        "sheet": sheet,
        "rows": newcomers if only_newcomers else rows,
        "counts": {"all": len(rows), "newcomers": len(newcomers), "unseeded": unseeded},
        "only_newcomers": only_newcomers,
        "field": field,
        "criteria": criteria_of(event).criteria,
        "uncertain": sum(match.is_uncertain for match in matches),
        "tier_sizes": sorted(Counter(filter(None, projected.values())).items()),
        "drawn": event.stages.exclude(status=Stage.Status.PLANNED).exists(),
        "tiers": [str(tier) for tier in TIERS],
        "levels": LEVEL_NAMES,
    }
    return render(request, "seeding/ratings/tiers.html", context)


def _edited(event: Event, rules: CriteriaList, button: str) -> tuple[CriteriaList, int]:
    """The list after one of the editor's buttons, such as "up 2", and the row to go on from."""
    criteria = list(rules.criteria)
    action, _space, number = button.partition(" ")
    index = int(number) if number.isdecimal() else len(criteria)
    if action == "add":
        criteria.append(criteria[-1] if criteria else TierCriterion(WCC, 1, 4, Period.LAST, event.division))
    elif action == "remove" and index < len(criteria):
        del criteria[index]
    elif action in ("up", "down") and index < len(criteria):
        moved, index = criteria.pop(index), max(index - 1, 0) if action == "up" else index + 1
        criteria.insert(index, moved)
    return replace(rules, criteria=tuple(criteria)), min(index, len(criteria) - 1)


@organiser
def criteria(request: HttpRequest, event: Event) -> HttpResponse:
    """Buttons rework a draft, which is stored only by Save."""
    rules, button = criteria_of(event), request.POST.get("do", "save")
    version = ShownVersion(request.POST, rules)
    formset = focus = None
    if request.method == "POST":
        rules = replace(rules, wildcards_after=whole_number(request.POST, "wildcards_after"))
        if button in ("wcc", "clear"):
            rules = wcc_criteria(event) if button == "wcc" else CriteriaList()
        elif (posted := CriterionFormSet(request.POST)).is_valid():
            typed = tuple(form.criterion() for form in posted if form.cleaned_data)
            rules, focus = _edited(event, replace(rules, criteria=typed), button)
        else:
            formset = posted
        if button == "wcc" and not criteria_of(event).criteria:
            # Nothing is lost by saving, and the next step is often to leave and give past events a class.
            set_criteria(event, actor_of(request), rules.criteria)
            messages.success(request, _("Saved the WCC’s list. Check that each criterion finds its events."))
            return redirect(request.path)
        if button == "save" and formset is None:
            with refusals_as_messages(request):
                version.check()
                set_criteria(event, actor_of(request), rules.criteria, wildcards_after=rules.wildcards_after)
                messages.success(request, _("Saved the tier criteria."))
                return redirect("seeding:tiers", event.pk)

    history, day = field_strength(event).history, event.tournament.date
    if formset is None:
        formset = CriterionFormSet(initial=[asdict(each) for each in rules.criteria])
        rows = [(form, each.events(history, day)) for form, each in zip(formset, rules.criteria, strict=True)]
    else:
        rows = [(form, []) for form in formset]
    context = {
        "formset": formset,
        "version": version,
        "rows": rows,
        "wildcards_after": rules.wildcards_after,
        "classes": known_classes(event.tournament.organisation),
        "focus": focus,
        "unsaved": request.method == "POST",
    }
    return render(request, "seeding/ratings/criteria.html", context)
