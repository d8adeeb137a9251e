"""A stage in a sentence: "The top 16 go to 2 pools of 8, split alternately"."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from seeding.formats.engine.formats import Fill, Intake, Kind, StagePlan, Take

FILLS = {
    Fill.SNAKE: gettext_lazy("evenly by rank (snake)"),
    Fill.TIERS: gettext_lazy("with equal numbers of each tier"),
    Fill.ALTERNATE: gettext_lazy("alternately"),
    Fill.BLOCKS: gettext_lazy("in blocks by rank (A, B, C)"),
    Fill.RANDOM: gettext_lazy("at random"),
}


def describe(plan: StagePlan, sizes: Sequence[int] = ()) -> str:
    """`sizes` are those of its pools, where the number of entrants is known."""
    games = plan.games or 0
    if plan.kind == Kind.ROTATION:
        what = ngettext("a rotation of %d game", "a rotation of %d games", games) % games
    elif plan.kind == Kind.SWISS:
        what = ngettext("%d Swiss game", "%d Swiss games", games) % games
    else:
        what = _pools(plan, sizes) if plan.kind == Kind.POOLS else _knockout(plan, sizes)
    return _who(plan.intake) % {**vars(plan.intake), "what": what}


def _who(intake: Intake) -> str:
    if intake.take == Take.ALL:
        return _("Everyone plays in %(what)s.")
    if intake.take == Take.OVERALL:
        return _("The top %(count)d go to %(what)s.")
    if intake.wildcards:
        return _("The top %(count)d of each pool and the best %(wildcards)d of the rest go to %(what)s.")
    return _("The top %(count)d of each pool go to %(what)s.")


def _pools(plan: StagePlan, sizes: Sequence[int]) -> str:
    count = len(sizes) or plan.pools
    text = ngettext("one pool", "%(count)d pools", count) % {"count": count} if count else _("pools")
    if sizes or not count:
        ends = dict.fromkeys((min(sizes), max(sizes)) if sizes else plan.pool_size)
        text = _("%(pools)s of %(size)s") % {"pools": text, "size": "–".join(map(str, ends))}
    parts = [text]
    if count != 1:
        parts.append(_("split %(fill)s") % {"fill": FILLS[plan.fill]})
    if plan.twice:
        parts.append(_("played twice"))
    if plan.games:
        parts.append(ngettext("cut short to %d game", "cut short to %d games", plan.games) % plan.games)
    return ", ".join(parts)


def _knockout(plan: StagePlan, sizes: Sequence[int]) -> str:
    name = _("a Page playoff") if plan.page else _("a knockout")
    parts = [_("%(stage)s (%(rules)s)") % {"stage": name, "rules": _match_rules(plan)}]
    if plan.flights:
        parts.append(_("one for each pool"))
    elif (flights := len(sizes) or plan.pools or 1) > 1:
        parts.append(_("in %(count)d flights by rank") % {"count": flights})
    if plan.third_place and not plan.page:
        parts.append(_("with a third-place match"))
    return ", ".join(parts)


def _match_rules(plan: StagePlan) -> str:
    """The usual rule, then each round that has another: "race to 9; final: race to 11"."""
    rules = plan.match_rules
    exceptions = [
        (_("quarterfinals: %(rule)s"), rules["quarterfinal"], plan.match),
        (_("semifinals: %(rule)s"), rules["semifinal"], plan.match),
        (_("third place: %(rule)s"), rules["third"], rules["semifinal"]),
        (_("final: %(rule)s"), plan.final, plan.match),
    ]
    others = [text % {"rule": rule.description} for text, rule, usual in exceptions if rule != usual]
    return "; ".join([str(plan.match.description), *others])
