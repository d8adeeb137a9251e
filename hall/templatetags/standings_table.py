"""The rows of a standings table.

They are drawn here because this is the one loop that runs after every result for every entrant, and the
template language takes several times as long over it.
"""

from html import escape

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from hall.templatetags.public import publicly_linked
from scoring.engine.outlook import State
from scoring.engine.standings import Standing, Standings
from tournaments.models import Entrant

register = template.Library()


@register.filter
def has_scaled_totals(table: Standings[Entrant]) -> bool:
    return any(row.is_scaled for row in table.rows)


@register.simple_tag
def standings_rows(table: Standings[Entrant], anchor: str = "entrant") -> SafeString:
    """`anchor` begins each row's id, since a page may list an entrant in two tables."""
    marks = {
        State.CLINCHED: _badge("success", _("Clinched")),
        State.PROVISIONAL: _badge("plain", _("Provisional")),
        State.SHOOTOUT: _badge("warning", _("Shootout")),
    }
    begun, field = any(row.games for row in table.rows), len(table.ranked)
    rows = []
    for position, row in enumerate(table.rows, 1):
        # A mark speaks of the next line down, or of the last line for those level across it.
        outlook = next((each for each in row.outlooks if each.cut >= position), row.outlook)
        mark = marks.get(outlook.state, "") if begun and outlook and outlook.cut < field else ""
        rows.append(_row(row, mark or _why_unranked(row), begun, anchor))
        if begun and position in table.cuts and position < field:
            label = escape(_("Cut: top %(places)d") % {"places": position})
            rows.append(f'<tr class="cut"><td colspan="5">{label}</td></tr>')
    return SafeString("".join(rows))


def _badge(tone: str, text: str) -> str:
    return f' <span class="badge {tone}">{escape(text)}</span>'


def _why_unranked(row: Standing[Entrant]) -> str:
    if row.rank is not None:
        return ""
    return _badge("plain", _("Stand-in") if row.stand_in else _("Left"))


def _row(row: Standing[Entrant], mark: str, begun: bool, anchor: str) -> str:
    tie = (
        f'<tr class="tie"><td></td><td colspan="4"><small>{escape(row.tie)}</small></td></tr>'
        if row.tie
        else ""
    )
    points, twenties = f"<b>{row.points}</b>", str(row.twenties)
    if row.is_scaled:
        points += f"<small>({row.scaled_points_text})</small>"
        twenties += f"<small>({row.scaled_twenties_text})</small>"
    return (
        f'<tr id="{anchor}-{row.id}"><td>{row.rank if begun and row.rank else "–"}</td>'
        f'<th scope="row">{publicly_linked(row.entrant)}{mark}</th>'
        f'<td class="num">{row.games}</td><td class="num">{points}</td><td class="num">{twenties}</td></tr>'
        f"{tie}\n"
    )
