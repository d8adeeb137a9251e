from django import template
from django.utils.html import format_html

from play.day.draws import state_of
from tournaments.models import Stage

register = template.Library()


@register.simple_tag
def seen(stage: Stage) -> str:
    """For a form that acts on a stage's draw: it is refused if the draw has changed since."""
    return format_html('<input type="hidden" name="seen" value="{}">', state_of(stage))
