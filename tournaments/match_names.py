"""What a knockout's matches are called. Only their keys are stored, so the names can be translated."""

from django.utils.translation import gettext as _


def match_name(key: str, *, page: bool = False) -> str:
    """`page` is for the one semifinal of a Page playoff."""
    step, _dash, number = key.partition("-")
    if page:
        return _("Semifinal")
    names = {
        "final": _("Final"),
        "third": _("Third-place match"),
        "upper": _("1 v 2 match"),
        "lower": _("3 v 4 match"),
        "semi": _("Semifinal %(number)s"),
        "quarter": _("Quarterfinal %(number)s"),
    }
    name = names.get(step) or _("Last %(size)s, match %(number)s")
    return name % {"number": number, "size": step.removeprefix("last")}
