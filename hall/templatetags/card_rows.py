"""The rows of an entrant's card.

A hall full of people open their own pages at once, and a template would spend a third of that time here.
"""

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from hall.phones.entrant_games import StageCard
from hall.templatetags.public import all_publicly_linked, status_badge
from scoring.services.sides import GameSide
from tournaments.templatetags.components import all_named

register = template.Library()


@register.simple_tag
def card_rows(card: StageCard, at_desk: bool = False) -> SafeString:
    """At the desk no name is hidden, and each game leads to its own page."""
    return SafeString("\n".join(_row(line, line is card.next, at_desk) for line in card.lines))


def _row(line: GameSide, is_next: bool, at_desk: bool) -> str:
    game, score = line.game, line.score
    current = ' aria-current="step"' if is_next else ""
    match = f" <small>{escape(game.match)}</small>" if game.match_id else ""
    points = f"<b>{line.points}</b>–{line.points_against}" if score else ""
    twenties = "" if line.twenties is None else line.twenties
    return (
        f'<tr{current}><th scope="row">{_number(line, at_desk)}</th><td>{game.table or "–"}</td>'
        f"<td>{_opponent(line, at_desk)}{match}{status_badge(game)}</td>"
        f'<td class="num">{points}</td><td class="num">{twenties}</td></tr>'
    )


def _number(line: GameSide, at_desk: bool) -> str:
    if not (at_desk and line.opponents):
        return str(line.game.number)
    address, label = (
        reverse("play:game", args=[line.game.pk]),
        _("Game %(number)d") % {"number": line.game.number},
    )
    return format_html('<a class="nowrap" href="{}">{}</a>', address, label)


def _opponent(line: GameSide, at_desk: bool) -> str:
    if not line.opponents:
        return format_html('<span class="muted">{}</span>', _("Bye"))
    names = all_named if at_desk else all_publicly_linked
    if not line.partner:
        return names(line.opponents)
    sentence = escape(_("with %(partner)s against %(opponents)s"))
    return sentence % {"partner": f"{names([line.partner])}<br>", "opponents": names(line.opponents)}
