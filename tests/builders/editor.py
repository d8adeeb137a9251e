"""What a browser would send from the format editor."""

from seeding.formats.forms.stages import StageFormSet, stage_initial


def _inputs(field):
    widget = field.field.widget.get_context(field.html_name, field.value(), {})["widget"]
    for part in widget.get("subwidgets", [widget]):
        value = part["value"][0] if isinstance(part["value"], list) and part["value"] else part["value"]
        yield part["name"], value or ""


def typed(format, **fields):
    """The editor's fields when it shows these stages, and then `fields`."""
    data = {"drawn": 0, "entrants": 64, "form-TOTAL_FORMS": len(format), "form-INITIAL_FORMS": len(format)}
    for stage in StageFormSet(initial=[stage_initial(plan) for plan in format]):
        data |= {
            name: value
            for form in (stage, *stage.flights)
            for field in form
            for name, value in _inputs(field)
        }
    return data | fields
